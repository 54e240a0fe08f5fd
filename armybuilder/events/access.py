"""Who may open an event: its organiser, and the judges whom they have invited."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from armybuilder.events.models import Entry, Event, Invitation
from armybuilder.lists.access import bare, known_player, own_lists
from armybuilder.lists.models import ArmyList, Player

ORGANISER = "The organiser"
_MAX_LISTS_OFFERED = 100


class Official(NamedTuple):
    event: Event
    # What their decisions are signed with.
    name: str
    is_organiser: bool


def _events() -> QuerySet[Event]:
    return Event.objects.select_related("release").defer("release__changes", "release__basis")


def _invitations(player: Player) -> QuerySet[Invitation]:
    return Invitation.objects.filter(judges__player=player, revoked=None)


def events_of(player: Player | None) -> QuerySet[Event]:
    if player is None:
        return Event.objects.none()
    return _events().filter(Q(owner=player) | Q(pk__in=_invitations(player).values("event")))


def official(request: HttpRequest, event_id: str) -> Official:
    player = known_player(request)
    event = events_of(player).filter(pk=event_id).first() if event_id.isalnum() else None
    if player and event:
        if event.owner_id == player.pk:
            return Official(event, ORGANISER, True)
        if invitation := _invitations(player).filter(event=event).first():
            return Official(event, invitation.name, False)
    raise Http404("You have no event at this address. It was deleted, or it is somebody else's.")


def organiser(request: HttpRequest, event_id: str) -> Official:
    if not (found := official(request, event_id)).is_organiser:
        raise Http404("Only the event's organiser can do that.")
    return found


def by_code(code: str) -> Event:
    if event := _events().filter(code=bare(code)).first():
        return event
    raise Http404("No event has this link. Check that it was copied whole, or ask the organiser.")


def by_receipt(receipt: str) -> Entry:
    if receipt.isalnum() and (entry := Entry.objects.filter(receipt=receipt).first()):
        return entry
    raise Http404("No list has this receipt. It may have been removed from its event.")


def entries_of(player: Player | None) -> QuerySet[Entry]:
    """Those for which a player has handed in a list."""
    if player is None:
        return Entry.objects.none()
    return Entry.objects.filter(pk__in=player.attempts.values("entry"))


def lists_offered(request: HttpRequest, event: Event) -> QuerySet[ArmyList]:
    """The visitor's own lists for the event's game."""
    return own_lists(request).filter(release__game=event.release.game_id)[:_MAX_LISTS_OFFERED]


def locked(event: Event) -> Event:
    """As it stands now. Whoever changes an event or its rows holds this lock."""
    if found := Event.objects.select_for_update().filter(pk=event.pk).first():
        return found
    raise Http404("This event has just been deleted.")
