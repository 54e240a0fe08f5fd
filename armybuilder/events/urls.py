from django.urls import path

from armybuilder.events import views

urlpatterns = [
    path("", views.events, name="events"),
    path("<str:event_id>/", views.event, name="event"),
    path("<str:event_id>/table.csv", views.table, name="event-table"),
    path("<str:event_id>/lists/<int:number>/", views.entry, name="event-entry"),
    path("<str:event_id>/remove/", views.remove, name="event-remove"),
    path("<str:event_id>/delete/", views.delete, name="event-delete"),
]
