"""What readers get of an event: its approved lists, without anything private."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.events.models import ACCEPTED, Entry, Event, Invitation, Status
from armybuilder.games.releases import open_release
from armybuilder.lists.addresses import Address
from armybuilder.lists.sources import Source
from rules.army.battle_plan import BattlePlan
from rules.army.model import ArmyDetachment, Pick
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report

_Part = TypeVar("_Part", ArmyDetachment, Pick)


def published_entries(event: Event) -> QuerySet[Entry]:
    return event.entries.filter(status__in=ACCEPTED) if event.published else Entry.objects.none()


def published_entry(token: str) -> Entry:
    shown = Entry.objects.filter(status__in=ACCEPTED).exclude(event__published=None)
    if token.isalnum() and (entry := shown.filter(token=token).select_related("event").first()):
        return entry
    raise Http404("No event shows a list at this address. It may have been taken back.")


def _without_notes(part: _Part) -> _Part:
    picks = tuple(map(_without_notes, part.picks))
    if isinstance(part, Pick):
        return replace(part, notes="", picks=picks)
    inner = tuple(map(_without_notes, part.detachments))
    return replace(part, notes="", captions={}, picks=picks, detachments=inner)


def public_report(entry: Entry) -> Report:
    army = entry.army
    army = replace(
        army,
        name=entry.name,
        notes="",
        detachments=tuple(map(_without_notes, army.detachments)),
        waivers=tuple(replace(waiver, note="") for waiver in army.waivers),
        # What reading it left open, the judges have settled.
        unconfirmed=(),
        triggers={},
        battle_plan=BattlePlan(),
    )
    return evaluate(army, open_release(entry.event.release_id))


def published_list(token: str) -> Source:
    return Source(public_report(published_entry(token)), Address("entry", token))


def most_common(names: Iterable[str], most: int | None = None) -> list[tuple[str, int, int]]:
    """Each with its number, and that as a percentage of the highest."""
    counts = sorted(Counter(names).items(), key=lambda pair: (-pair[1], pair[0]))[:most]
    return [(name, number, 100 * number // counts[0][1]) for name, number in counts]


@transaction.atomic
def set_published(event: Event, is_shown: bool) -> None:
    Event.objects.filter(pk=event.pk).update(published=timezone.now() if is_shown else None)
    if not is_shown:
        record(Kind.WITHDRAWN, event.code)


def note_withdrawal(entry: Entry) -> None:
    """Before it loses its approval, so that a restore does not show it again."""
    if entry.status in ACCEPTED:
        record(Kind.WITHDRAWN, entry.token)


def withdraw_again(token: str, when: datetime) -> int:
    """After a restore. Gives the number of things that were open."""
    return (
        Event.objects.filter(code=token).exclude(published=None).update(published=None)
        + Entry.objects.filter(token=token, status__in=ACCEPTED).update(status=Status.WAITING)
        + Invitation.objects.filter(pk=token, revoked=None).update(revoked=when)
    )
