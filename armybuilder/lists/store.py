"""Reading and appending the versions of a list."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from armybuilder.common import sql
from armybuilder.games.releases import open_release
from armybuilder.lists import room
from armybuilder.lists.models import ArmyList, Kind, ListVersion, Player
from rules.army.model import Army
from rules.caching import cached_property
from rules.catalogue.game import Game
from rules.editing.edits import Edit
from rules.engine_version import engine_version
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report
from rules.tree.tree import Tree

_NEWEST = "SELECT * FROM lists_listversion WHERE army_list_id = %s ORDER BY number DESC LIMIT 1"
_NUMBERED = "SELECT * FROM lists_listversion WHERE army_list_id = %s AND number = %s"
_HAS_KEY = "SELECT 1 FROM lists_listversion WHERE army_list_id = %s AND edit_key = %s"
_HEADLINE = """
    UPDATE lists_armylist SET {}, stored_bytes = stored_bytes + %s WHERE id = %s AND EXISTS (
        SELECT 1 FROM lists_listversion WHERE army_list_id = lists_armylist.id AND id = %s
    )
"""
_MAX_TRIES = 20
# What the columns hold.
_MAX_NUMBER = 2**31 - 1
_MAX_POINTS = 10**11


@dataclass
class Saved:
    """One version of a list, opened."""

    army_list: ArmyList
    version: ListVersion
    army: Army

    @cached_property
    def game(self) -> Game:
        return open_release(self.version.release_id)

    @cached_property
    def report(self) -> Report:
        return evaluate(self.army, self.game)

    @cached_property
    def tree(self) -> Tree:
        """The list resolved against its game, but not checked."""
        return Tree(self.army, self.game)


@dataclass(frozen=True)
class Change:
    army: Army
    kind: str
    summary: str
    edit: Edit | None = None
    # The unit or detachment that it made, if any.
    ref: str = ""
    # For undo and redo: the version that it brings back.
    restores: ListVersion | None = None
    # For an upgrade or a restored version: the release that the list moves to.
    release: str = ""

    def leaves(self, saved: Saved) -> bool:
        """Whether there is nothing to save."""
        same_release = self.release in ("", saved.version.release_id)
        return self.army == saved.army and same_release and not self.restores


def title(report: Report) -> str:
    return report.army.name or report.tree.book.faction.name


def figures(report: Report) -> dict[str, Any]:
    """What a list and each of its versions store of their report."""
    return {
        "points": max(-_MAX_POINTS, min(report.points, _MAX_POINTS)),
        "verdict": report.verdict.value,
        "reason": report.judgement.reason,
        "engine": engine_version(),
    }


def _headline(report: Report) -> dict[str, Any]:
    return {
        "release_id": report.game.release,
        "name": title(report),
        "game_name": report.game.info.name,
        "faction_name": report.tree.book.faction.name,
        "limit": report.limit,
        **figures(report),
    }


def document_of(army: Army) -> str:
    return msgspec.json.encode(army).decode()


def create(
    owner: Player, army: Army, game: Game, summary: str, origin: str = "", original: str = ""
) -> ArmyList:
    """A repeat with the same owner, list and `origin` gives the list that the first one made."""
    size = room.check_size(army)
    report, document = evaluate(army, game), document_of(army)
    origin = origin and edit_key((owner.pk, origin, game.release, document))
    try:
        with transaction.atomic():
            room.check_new_list(owner, size.bytes)
            army_list = ArmyList.objects.create(
                owner=owner,
                origin=origin,
                original=original,
                stored_bytes=size.bytes,
                **_headline(report),
            )
            army_list.links.create()
            army_list.versions.create(
                number=1,
                release_id=game.release,
                document=document,
                kind=Kind.START,
                summary=summary,
                **figures(report),
            )
    except (IntegrityError, InputError):
        first = ArmyList.objects.exclude(origin="").filter(origin=origin).first()
        if first is None:
            raise
        return first
    return army_list


def newest(army_list: ArmyList) -> Saved:
    version = next(iter(ListVersion.objects.raw(_NEWEST, [army_list.pk])), None)
    if version is None:
        raise InputError("This list has just been deleted for good.")
    return Saved(army_list, version, version.army)


def at(army_list: ArmyList, number: int) -> Saved:
    found = ListVersion.objects.raw(_NUMBERED, [army_list.pk, min(number, _MAX_NUMBER)])
    version = next(iter(found), None)
    if version is None:
        raise InputError(f"This list has no version {number}.")
    return Saved(army_list, version, version.army)


def undo(saved: Saved) -> Change:
    return _step(saved, saved.version.undo, Kind.UNDO)


def redo(saved: Saved) -> Change:
    return _step(saved, saved.version.redo, Kind.REDO)


def _step(saved: Saved, number: int | None, kind: Kind) -> Change:
    if number is None:
        raise InputError(f"There is nothing to {kind}.")
    earlier = at(saved.army_list, number)
    return Change(_revived(earlier, saved), kind, earlier.version.summary, restores=earlier.version)


def restore(saved: Saved, number: int) -> Change:
    """An earlier version, with its release, as an edit that can itself be undone."""
    earlier = at(saved.army_list, number)
    summary = f"Restored version {number}"
    return Change(
        _revived(earlier, saved), Kind.RESTORE, summary, release=earlier.version.release_id
    )


def _revived(earlier: Saved, saved: Saved) -> Army:
    """Refs that were given out since stay spent."""
    return msgspec.structs.replace(earlier.army, serial=max(earlier.army.serial, saved.army.serial))


def _successor(current: ListVersion, change: Change, key: str, tab: str) -> ListVersion:
    version = ListVersion(
        army_list_id=current.army_list_id,
        number=current.number + 1,
        release_id=change.release or (change.restores or current).release_id,
        document=document_of(change.army),
        kind=change.kind,
        summary=change.summary,
        edit_key=key,
        tab=tab,
        undo=current.number,
    )
    if earlier := change.restores:
        version.undo = earlier.undo
        version.redo = current.number if earlier.number == current.undo else earlier.redo
    return version


def _with_measured_waivers(current: Saved, change: Change) -> Change:
    """A waiver that came without gaps takes them from the list as it was before the edit."""
    if change.restores or change.release or all(waiver.gaps for waiver in change.army.waivers):
        return change
    waivers = tuple(map(current.report.measured, change.army.waivers))
    return replace(change, army=msgspec.structs.replace(change.army, waivers=waivers))


def _check_room(current: Saved, change: Change) -> room.Size:
    """Whoever is past a limit can still make a list smaller, and take that back."""
    before, size = room.Size.of(current.army), room.Size.of(change.army)
    goes_back = size.is_oversize and (change.restores or change.release)
    number = current.version.number + 1
    room.check_growth(size, before, *([room.allowance(change.army)] if goes_back else []))
    if size.bytes >= before.bytes:
        room.check_history(current.army_list, number, size)
    elif not before.is_oversize:
        room.check_shrinking(current.army_list, number)
    return size


def _store_headline(saved: Saved, base: ListVersion, more_bytes: int) -> bool:
    """False if `base` is gone: an edit waits out the restore of a backup, which can take it."""
    values = _headline(saved.report) | {"updated": timezone.now(), "origin": ""}
    assignments, parameters = sql.assignments(ArmyList, values)
    query = _HEADLINE.format(assignments)
    return bool(sql.change(query, *parameters, more_bytes, base.army_list_id, base.pk))


def edit_key(request: object) -> str:
    """What a retry of the same request is recognised by."""
    return hashlib.sha256(ascii(request).encode()).hexdigest()


def save_edit(
    army_list: ArmyList, key: str, tab: str, edit: Callable[[Saved], Change]
) -> tuple[Saved, Change | None]:
    """Apply an edit to the newest version, once. The change is None if there was nothing to do.

    The edit runs outside the transaction, so that it holds up nobody else. If another edit gets
    in first, this one is made again on top of that.
    """
    for _ in range(_MAX_TRIES):
        current = newest(army_list)
        if sql.rows(_HAS_KEY, army_list.pk, key):
            return newest(army_list), None
        change = edit(current)
        if change.leaves(current):
            return current, None
        change = _with_measured_waivers(current, change)
        size = _check_room(current, change)
        saved = Saved(army_list, _successor(current.version, change, key, tab), change.army)
        for name, value in figures(saved.report).items():
            setattr(saved.version, name, value)
        try:
            with transaction.atomic():
                saved.version.save()
                if size.is_oversize:
                    room.note_oversize(current.army, change.army, size)
                if not _store_headline(saved, current.version, size.bytes):
                    raise IntegrityError
        except IntegrityError:
            continue
        return saved, change
    raise InputError("The list is being changed from too many places at once. Try again.")
