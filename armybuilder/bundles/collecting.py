"""All that erasing a player removes, a few rows at a time."""

import logging
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import OperationalError
from django.db.models import F, QuerySet

from armybuilder.bundles import records
from armybuilder.events.models import Event
from armybuilder.games import list_files
from armybuilder.lists import store
from armybuilder.lists.access import hashed
from armybuilder.lists.models import ArmyList, Player
from armybuilder.lists.results import Summary
from rules.formats.list_file import write_list

_ROWS_AT_ONCE = 20


def _each(rows: QuerySet[Any], key: str = "pk") -> Iterator[Any]:
    """Holds no cursor open, as a job writes between two rows."""
    rows = rows.order_by(key)
    page = list(rows[:_ROWS_AT_ONCE])
    while page:
        yield from page
        if len(page) < _ROWS_AT_ONCE:
            return
        page = list(rows.filter(**{f"{key}__gt": getattr(page[-1], key)})[:_ROWS_AT_ONCE])


def _with_game(rows: QuerySet[Any]) -> QuerySet[Any]:
    found: QuerySet[Any] = rows.annotate(slug=F("release__game__slug"))
    return found


def files_of_lists(player: Player) -> Iterator[tuple[str, bytes] | None]:
    """Each list outside the bin, by its file's name. None for one that cannot be opened."""
    taken: set[str] = set()
    numbers: Counter[str] = Counter()
    for army_list in player.lists.filter(deleted=None).order_by("created").only("name", "owner"):
        try:
            saved = store.newest(army_list)
            content = write_list(saved.army, saved.game).encode()
        except OperationalError:
            raise
        except Exception:
            logging.getLogger(__name__).exception("A list is exported without its list file")
            yield None
            continue
        name = stem = list_files.file_stem(army_list.name)
        while name in taken:
            numbers[stem] += 1
            name = f"{stem}-{numbers[stem] + 1}"
        taken.add(name)
        yield f"{name}.json", content


def all_records(player: Player) -> Iterator[records.Record]:
    yield _account(player)
    for army_list in player.lists.order_by("created"):
        yield from _list(army_list)
    for battle in _each(_with_game(player.battles.exclude(army_list__owner=player))):
        record = _battle(battle)
        if other := ArmyList.objects.filter(pk=battle.army_list_id).first():
            record.others_list = records.OthersList(other.created, hashed(other.pk))
        yield record
    for event in _with_game(Event.objects.filter(owner=player)).order_by("created"):
        yield from _event(event)
    for row in _each(_with_game(player.attempts.annotate(event=F("entry__event__name")))):
        yield records.HandIn(event=row.event, attempt=_attempt(row))
    for row in _each(player.collection.all()):
        yield records.Holding(game=row.game, entry=row.entry, name=row.name, count=row.count)


def _account(player: Player) -> records.Account:
    names = ("username", "email", "first_name", "last_name", "last_login")
    said = {name: getattr(player.user, name) for name in names} if player.user else {}
    return records.Account(created=player.created, **said)


def _document(row: Any, pinned: Any) -> records.Document:
    return records.Document(
        game=pinned.slug, release=pinned.release_id, format=row.format, text=row.document
    )


def _version(row: Any) -> records.Version:
    return records.Version(
        number=row.number,
        created=row.created,
        kind=row.kind,
        summary=row.summary,
        name=row.name,
        undo=row.undo,
        redo=row.redo,
        document=_document(row, row),
    )


def _battle(row: Any) -> records.Battle:
    theirs = row.opponent_release_id and records.Document(
        game=row.opponent_release.game.slug,
        release=row.opponent_release_id,
        format=row.format,
        text=row.opponent_document,
    )
    return records.Battle(
        opponent_list=theirs,
        ended=row.ended,
        summary=msgspec.convert(row.summary, Summary | None),
        example=row.example,
        updated=row.updated,
        opponent=row.opponent,
        log=row.log,
        set_aside=row.set_aside,
        document=_document(row, row),
    )


def _list(army_list: ArmyList) -> Iterator[records.Record]:
    versions = _with_game(army_list.versions.all())
    if not (newest := versions.order_by("-number").first()):
        return
    links = army_list.links.values_list("token", "created", "version__number", "revoked")
    games = list(map(_battle, _with_game(army_list.battles.filter(player=army_list.owner_id))))
    yield records.List(
        name=army_list.name,
        created=army_list.created,
        updated=army_list.updated,
        deleted=army_list.deleted,
        links=[
            records.Link(token=token, created=created, version=number, revoked=revoked)
            for token, created, number, revoked in links.order_by("created")
        ],
        newest=_version(newest),
        battle=next((game for game in games if not game.set_aside), None),
        set_aside=[game for game in games if game.set_aside],
    )
    yield from map(_version, _each(versions.filter(number__lt=newest.number), "number"))


def _attempt(row: Any) -> records.Attempt:
    said = {name: getattr(row, name) for name in ("created", "origin", "name", "text")}
    return records.Attempt(**said, document=_document(row, row) if row.document else None)


def _event(event: Any) -> Iterator[records.Record]:
    yield records.Event(
        name=event.name,
        created=event.created,
        game=event.slug,
        release=event.release_id,
        limit=event.limit,
        rules=list(event.own_rules),
        deadline=event.deadline,
        notes=event.notes,
        expected=event.expected,
    )
    for row in _each(event.entries.all()):
        yield records.Entry(
            origin=row.origin,
            name=row.name,
            faction=row.faction,
            verdict=row.verdict,
            reasons=row.reasons,
            text=row.text,
            document=_document(row, event) if row.document else None,
            status=row.status,
            note=row.note,
            extended=row.extended,
            choices=row.choices,
            attempts=list(map(_attempt, _with_game(row.attempts.all()))),
            decisions=msgspec.convert(list(row.decisions.values()), list[records.Decision]),
        )
