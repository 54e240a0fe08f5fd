from django.urls import path

from armybuilder.bundles import views

urlpatterns = [
    path("export-all/", views.export_all, name="export-all"),
    path("export-all/<slug:export_id>/", views.export_result, name="export-all-result"),
    path("export-all/<slug:export_id>/<int:number>/", views.export_part, name="export-all-part"),
    path("import-all/", views.import_all, name="import-all"),
    path("import-all/<slug:import_id>/", views.import_result, name="import-all-result"),
]
