"""The verdict on one list, by an event's release, limit and rules."""

from collections.abc import Iterator
from copy import copy

from armybuilder.events.models import Entry, Event, Verdict
from armybuilder.games.releases import open_release
from armybuilder.jobs.running import storable
from armybuilder.lists import room
from rules.army.model import Army, Unconfirmed
from rules.catalogue.game import Game
from rules.editing.battle_size import sized_for
from rules.editing.confirming import with_unconfirmed
from rules.engine_version import engine_version
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import Loaded
from rules.numbers import pretty
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.tree.verdict import Doubt
from rules.upgrade import Upgrade, upgrade

_MAX_POINTS = 10**11
VERDICT_FIELDS = ("verdict", "engine", "points", "reasons", "faction", "units")


def on_event_terms(loaded: Loaded, game: Game, limit: int) -> Army:
    army = loaded.army
    room.check_size(army)
    if loaded.game.release != game.release:
        moved = upgrade(evaluate(army, loaded.game), game)
        army = with_unconfirmed(moved.army, _price_changes(moved))
    return sized_for(army, game, limit)


def report_on(army: Army, event: Event) -> Report:
    return evaluate(army, open_release(event.release_id), event.own_rules)


def judge(entry: Entry, army: Army, event: Event) -> Report:
    """Gives the entry this list and its verdict. Nothing is saved."""
    report = report_on(army, event)
    entry.keep(army)
    entry.faction = storable(report.tree.book.faction.name)
    entry.units = [storable(unit.name) for unit in report.units if not is_army_setting(unit)]
    entry.points = report.points if -_MAX_POINTS < report.points < _MAX_POINTS else None
    entry.reasons = [[kind, storable(text)] for kind, text in dict.fromkeys(_reasons(report))]
    entry.verdict, entry.engine = Verdict[report.verdict.name], engine_version()
    return report


def on_new_terms(entry: Entry, old_game: Game, event: Event) -> Entry:
    """A copy, judged by the terms that `event` has."""
    moved, game = copy(entry), open_release(event.release_id)
    if entry.document:
        army = entry.army
        if game.release != old_game.release:
            army = upgrade(evaluate(army, old_game), game).army
        judge(moved, sized_for(army, game, event.limit), event)
    return moved


def refresh_verdicts(event: Event) -> None:
    """Judges again the lists that another engine judged. Each is saved as it is done."""
    stale = event.entries.exclude(engine=engine_version()).exclude(document="")
    # One faction after another, since only a few stay open at once.
    for entry in stale.defer("text").order_by("faction"):
        same = stale.filter(pk=entry.pk, document=entry.document)
        judge(entry, entry.army, event)
        same.update(**{name: getattr(entry, name) for name in VERDICT_FIELDS})


def _reasons(report: Report) -> Iterator[tuple[str, str]]:
    """Each with its severity: "error" for a broken rule, and "warning" for a doubt."""
    yield from (("error", problem.plain_message) for problem in report.judgement.broken)
    for problem, doubt in report.judgement.doubts.items():
        text = problem.plain_message
        if waiver := report.waived.get(problem):
            text = f"Waived by the player: {text}{waiver.note and ' Their note: '}{waiver.note}"
        elif doubt is Doubt.HANGS_ON_NAME:
            text = f"May be due to an unread name: {text}"
        yield "warning", text


def _price_changes(moved: Upgrade) -> Iterator[Unconfirmed]:
    changes = [
        f"{old.title} costs {pretty(new.points)} here and {pretty(old.points)} there."
        for old in moved.before.units
        if (new := moved.after.tree.by_ref[old.ref]).known and new.points != old.points
    ]
    if changes or moved.before.points != moved.after.points:
        opening = (
            f"The list comes to {pretty(moved.after.points)} points in the event's release, and "
            f"to {pretty(moved.before.points)} in the one that it was made with."
        )
        message = " ".join((opening, *dict.fromkeys(changes)))
        yield Unconfirmed(code="price-differs", message=message)
