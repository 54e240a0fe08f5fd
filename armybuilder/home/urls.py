from django.urls import path

from armybuilder.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("games/<str:slug>/new/", views.new_list, name="new-list"),
]
