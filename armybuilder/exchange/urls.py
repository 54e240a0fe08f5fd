from django.urls import path

from armybuilder.exchange import views

urlpatterns = [
    path("export-all/", views.export_all, name="export-all"),
    path("import-all/", views.import_all, name="import-all"),
    path("import-all/<slug:import_id>/", views.import_result, name="import-all-result"),
]
