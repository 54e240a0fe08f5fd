from django.urls import path, re_path

from armybuilder.sharing import views

urlpatterns = [
    path("games/<str:slug>/example/", views.example, name="example"),
    path("games/<str:slug>/example/copy/", views.copy_example, name="copy"),
    path("lists/<str:list_id>/share/", views.share, name="share"),
    path("e/list/<str:entry>/copy/", views.copy_published, name="copy"),
    path("s/<str:token>/copy/", views.copy_shared, name="copy"),
    re_path(r"^s/(?P<token>[^/]*)/?$", views.shared, name="shared"),
    re_path(r"^s/(?P<token>[A-Za-z0-9]+)[^A-Za-z0-9/][\s\S]*$", views.repair_link),
    re_path(
        r"^s/(?P<token>[^/]+)/(?P<page>plan|damage|play|print|export|download/[a-z]+|download|)"
        r"/?[^A-Za-z0-9/][\s\S]*$",
        views.repair_link,
    ),
]
