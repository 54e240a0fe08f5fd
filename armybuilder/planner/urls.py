from django.urls import path

from armybuilder.planner import views

urlpatterns = [
    path("lists/<str:list_id>/planner/", views.planner, name="planner"),
    path("lists/<str:list_id>/planner/ask/", views.ask, name="ask-planner"),
    path("lists/<str:list_id>/planner/fixes/", views.fixes, name="fixes"),
    path("lists/<str:list_id>/planner/owned/", views.owned, name="planner-owned"),
]
