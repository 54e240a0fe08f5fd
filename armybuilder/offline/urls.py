from django.urls import path

from armybuilder.lists.sources import routes
from armybuilder.offline import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.kept_lists, name="offline"),
    *routes("offline/", "offline-copy", views.copy_to_keep),
]
