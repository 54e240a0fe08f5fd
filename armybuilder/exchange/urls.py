from django.urls import path

from armybuilder.exchange.views import exporting, importing
from armybuilder.lists.sources import routes

urlpatterns = [
    path("import/", importing.import_list, name="import"),
    path("lists/<str:list_id>/imported/", importing.imported, name="imported"),
    path("lists/<str:list_id>/move/", importing.move, name="move"),
    *routes("export/", "export", exporting.export),
    *routes("download/", "download", exporting.download),
    *routes("download/<str:ending>/", "download", exporting.download),
]
