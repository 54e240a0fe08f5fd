from django.urls import include, path

from armybuilder.events.views import entrants, entries, readers, setup, tables

_for_officials = [
    path("", tables.event, name="event"),
    path("table.csv", tables.table, name="event-table"),
    path("approve/", tables.approve, name="event-approve"),
    path("remove/", tables.remove, name="event-remove"),
    path("lists/", entries.add_row, name="event-add-row"),
    path("lists/<int:number>/", entries.entry, name="event-entry"),
    path("setup/", setup.setup, name="event-setup"),
    path("move/", setup.move, name="event-move"),
    path("publish/", setup.publish, name="event-publish"),
    path("delete/", setup.delete, name="event-delete"),
]

urlpatterns = [
    path("events/", tables.events, name="events"),
    path("events/<str:event_id>/", include(_for_officials)),
    path("e/receipt/<str:receipt>/", entrants.receipt, name="event-receipt"),
    path("e/judge/<str:token>/", setup.invitation, name="event-invitation"),
    path("e/list/<str:entry>/", readers.published, name="published"),
    path("e/<str:code>", entrants.event_link, name="event-link"),
    path("e/<str:code>/", entrants.event_link),
    path("e/<str:code>/lists.txt", readers.all_as_text, name="event-text"),
    path("e/<str:code>/booklet/", readers.booklet, name="event-booklet"),
]
