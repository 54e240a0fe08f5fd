from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.events.access import entries_of
from armybuilder.events.models import Entry
from armybuilder.lists.access import known_player

register = template.Library()
_MAX_SHOWN = 20


@register.filter
def handed_in(request: HttpRequest) -> QuerySet[Entry]:
    """The visitor's latest lists at events."""
    entries = entries_of(known_player(request)).select_related("event")
    return entries.defer("document", "text").order_by("-pk")[:_MAX_SHOWN]
