from django.urls import path

from armybuilder.builder.views import collection, edits, history, page, preview, upgrading

urlpatterns = [
    path("lists/<str:list_id>/", page.builder, name="builder"),
    path("lists/<str:list_id>/preview/", preview.preview, name="preview"),
    path("lists/<str:list_id>/edit/<str:action>/", edits.edit, name="edit"),
    path("lists/<str:list_id>/owned/", collection.owned, name="owned"),
    path("lists/<str:list_id>/collection/", collection.page, name="collection"),
    path("lists/<str:list_id>/upgrade/", upgrading.preview, name="upgrade"),
    path("lists/<str:list_id>/history/", history.history, name="history"),
    path("lists/<str:list_id>/history/<int:number>/", history.version, name="version"),
]
