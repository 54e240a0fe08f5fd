from django.urls import path

from armybuilder.comparing import lists, units

urlpatterns = [
    path("compare/", lists.compare_lists, name="compare"),
    path("lists/<str:list_id>/compare-units/", units.compare_units, name="compare-units"),
]
