from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path


def _index(request: HttpRequest, pk: int = 0) -> HttpResponse:
    return redirect("admin:index")


_view = admin.site.admin_view(_index)

urlpatterns = [
    path("upload/", _view, name="game-upload"),
    path("<int:pk>/update/", _view, name="game-update"),
    path("<int:pk>/review/", _view, name="game-review"),
    path("<int:pk>/try/", _view, name="game-try"),
    path("<int:pk>/releases/", _view, name="game-releases"),
]
