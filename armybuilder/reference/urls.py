from django.urls import path

from armybuilder.reference import views

urlpatterns = [
    path("games/<str:slug>/reference/", views.factions, name="game-reference"),
    path("games/<str:slug>/reference/<path:key>/", views.faction, name="faction-reference"),
    path("games/<str:slug>/changes/", views.releases, name="game-changes"),
    path("games/<str:slug>/changes/<int:number>/", views.changes, name="release-changes"),
]
