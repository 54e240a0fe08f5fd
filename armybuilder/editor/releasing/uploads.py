"""The job that brings uploaded files into a draft."""

from collections.abc import Iterable
from typing import Any

import msgspec

from armybuilder.editor.job_pages import game_of_job
from armybuilder.editor.releasing.work import log
from armybuilder.games.importing import Importer
from armybuilder.games.publishing import freeze_draft
from armybuilder.jobs.running import Reporter
from rules.catalogue.merge import Conflict
from rules.formats.battlescribe.unpack import read_contents
from rules.words import counted, listing


class Received(msgspec.Struct):
    # None for a new game that is waiting for an answer about another's conflicts.
    game: int | None
    name: str
    factions: int
    changed: bool
    warnings: list[str]
    conflicts: tuple[Conflict, ...]


class Receipt(msgspec.Struct):
    games: list[Received]
    notes: list[str]
    applied: bool

    @property
    def conflicts(self) -> list[Conflict]:
        return [conflict for game in self.games for conflict in game.conflicts]


def as_payload(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Files from two folders can have one name, so a repeat gets a folder of its own."""
    by_path: dict[str, bytes] = {}
    for number, (name, content) in enumerate(files, 1):
        by_path[f"{number}/{name}" if name in by_path else name] = content
    return msgspec.msgpack.encode(by_path)


def receive(
    report: Reporter,
    user: int,
    game_pk: int | None,
    rules: str,
    slug: str,
    seen: list[list[str]],
    yielded: list[list[str]],
) -> Any:
    """Stops before it changes anything if there is a conflict that the admin has not `seen`."""
    uploaded = msgspec.msgpack.decode(report.job.payload, type=dict[str, bytes])
    shown, taken = ({Conflict(*parts) for parts in conflicts} for conflicts in (seen, yielded))
    importer = Importer(rules, slug, report, publishing=False, seen=shown, yielded=taken)
    report("Unpacking")
    origin = listing(uploaded, most=3)
    only = game_of_job(game_pk) if game_pk else None
    outcome = importer.run(read_contents(uploaded), origin, only)
    games = []
    for each in outcome.games:
        update, factions = each.update, len(each.incoming.factions)
        name = update.draft.info.name if update.draft else each.game.name
        games.append(
            Received(each.game.pk, name, factions, update.changed, each.warnings, update.conflicts)
        )
        if outcome.applied and update.changed:
            brought = f"Uploaded {origin}, with {counted(factions, 'faction')}."
            log(each.game, user, "The whole game", brought)
            freeze_draft(each.game, report)  # here, so that no page has to wait for it
    return msgspec.to_builtins(Receipt(games, outcome.notes, outcome.applied))
