from django.urls import path

from armybuilder.my_lists import views

urlpatterns = [
    path("lists/", views.my_lists, name="my-lists"),
    path("lists/bin/", views.bin_page, name="bin"),
    path("lists/bin/purge/", views.purge, name="purge"),
    path("lists/<str:list_id>/duplicate/", views.duplicate, name="duplicate"),
    path("lists/<str:list_id>/delete/", views.delete, name="delete"),
    path("lists/<str:list_id>/restore/", views.restore, name="restore"),
]
