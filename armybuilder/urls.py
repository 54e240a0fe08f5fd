from django.contrib import admin
from django.urls import include, path

from armybuilder.first_admin import create_first_admin

urlpatterns = [
    path("admin/setup/<str:token>/", create_first_admin, name="first-admin"),
    path("admin/", admin.site.urls),
    path("", include("armybuilder.lists.urls")),
]
