"""What a list holds that its data lacks, each with a replacement to offer."""

from dataclasses import dataclass

from armybuilder.games.missing import Missing, missing_libraries
from rules.catalogue.game import FactionHead
from rules.editing.suggesting import candidates, faction_for, gaps, key_of, suggestion_for
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report


@dataclass(frozen=True, slots=True)
class Gap:
    ref: str
    title: str
    # Each as (key, name). The others are listed only while its row is open.
    suggestion: tuple[str, str] | None
    others: list[tuple[str, str]]


def _gap(node: Node, is_open: bool) -> Gap:
    best = suggestion_for(node)
    others = sorted(candidates(node), key=lambda offer: offer.name.casefold()) if is_open else []
    return Gap(
        node.ref,
        node.title,
        (key_of(best), best.name) if best else None,
        [(key_of(offer), offer.name) for offer in others],
    )


def gaps_by_row(report: Report, opened: str) -> dict[str, list[Gap]]:
    found: dict[str, list[Gap]] = {}
    for node in gaps(report.tree):
        row = node.ref if node.role is DETACHMENT else node.unit.ref
        found.setdefault(row, []).append(_gap(node, row == opened))
    return found


@dataclass(frozen=True, slots=True)
class FactionGap:
    key: str
    name: str
    suggestion: FactionHead | None
    others: list[FactionHead]
    missing: Missing


def faction_gaps(report: Report) -> list[FactionGap]:
    game, gone = report.game, (book.faction for book in report.tree.gone_factions)
    return [
        FactionGap(
            f.key, f.name, faction_for(report.tree, f.key), game.factions, missing_libraries(game)
        )
        for f in gone
    ]
