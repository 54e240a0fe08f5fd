"""Saying what a guessed or unknown name in a row's list stands for."""

from datetime import datetime

from django.db import transaction
from django.http import QueryDict

from armybuilder.events.access import locked
from armybuilder.events.attempts import replace_list
from armybuilder.events.decisions import STALE
from armybuilder.events.judging import judge
from armybuilder.events.models import Entry
from armybuilder.events.submissions import is_link
from armybuilder.games.releases import open_release
from armybuilder.lists.models import Player
from armybuilder.presenters.review import CHOICE
from rules.editing.battle_size import sized_for
from rules.editing.confirming import confirm
from rules.errors import InputError
from rules.formats.text import move_list, read_text
from rules.formats.text.review import GUESSED, NOT_FOUND, Review, ReviewLine
from rules.tree.report import Report

_CODES = ("unknown-name", "name-guessed")
_MAX_LINES = 40


def _has_text(entry: Entry) -> bool:
    return bool(entry.text) and not is_link(entry.text)


def _review(entry: Entry, choices: dict[str, str]) -> Review:
    game = open_release(entry.event.release_id)
    if _has_text(entry):
        return read_text(entry.text, [game], entry.army.faction, entry.choices | choices)
    return move_list(entry.army, game, game, choices=choices)


def has_open_names(report: Report) -> bool:
    return any(problem.code in _CODES for problem in report.problems)


def open_lines(entry: Entry, report: Report) -> list[ReviewLine]:
    """The lines for which there is something to choose."""
    try:
        lines = _review(entry, {}).lines if has_open_names(report) else []
    except InputError:
        return []
    doubtful = (line for line in lines if line.status in (GUESSED, NOT_FOUND))
    return [line for line in doubtful if line.candidates or line.offered][:_MAX_LINES]


def settle(entry: Entry, posted: QueryDict, when: datetime, player: Player | None) -> list[str]:
    """Gives what was settled, in words."""
    if not entry.document:
        raise InputError("This row has no list that could be read.")
    wanted = {k.removeprefix(CHOICE): str(v) for k, v in posted.items() if k.startswith(CHOICE)}
    choices, told = {}, []
    for line in _review(entry, {}).lines:
        names = dict([*line.candidates, *line.offered])
        if line.status in (GUESSED, NOT_FOUND) and wanted.get(line.id) in names:
            choices[line.id] = wanted[line.id]
            told.append(f"“{line.text[:100]}” is {names[wanted[line.id]]}")
    army = _review(entry, choices).army if choices else entry.army
    if "guesses" in posted:
        army = confirm(army, code="name-guessed")
        told.append("The guessed names are right")
    if not told:
        raise InputError("Choose what at least one of the names stands for.")
    event = entry.event
    new = Entry(name=entry.name, origin=entry.origin, text=entry.text)
    new.choices = entry.choices | choices if _has_text(entry) else {}
    judge(new, sized_for(army, open_release(event.release_id), event.limit), event)
    with transaction.atomic():
        now = locked(event)
        row = now.entries.filter(pk=entry.pk, document=entry.document).first()
        if row is None or now.terms != event.terms:
            raise InputError(STALE)
        replace_list(row, new, when, player)
    return told
