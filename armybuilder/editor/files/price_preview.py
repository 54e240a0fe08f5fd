"""Reading an uploaded sheet, which a worker does, into what its preview shows."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from armybuilder.editor.files.past_prices import going_back
from armybuilder.editor.files.price_changes import pending
from armybuilder.editor.files.price_list import DraftPrices
from armybuilder.editor.job_pages import game_of_job
from armybuilder.jobs.running import Reporter
from rules.formats.price_sheet import Change, PriceList, read_sheet
from rules.numbers import Number, plain
from rules.words import counted


def make_preview(report: Reporter, game_pk: int, file_name: str) -> dict[str, Any]:
    game = game_of_job(game_pk)
    report(f"Reading the prices of {game.name}")
    draft = DraftPrices(game)
    listed = draft.listed
    report(f"Reading {file_name}")
    reading = read_sheet(bytes(report.job.payload), listed)
    order = {price.id: number for number, price in enumerate(listed.prices)}

    def in_order(changes: Iterable[Change]) -> list[Change]:
        return sorted(changes, key=lambda change: order[change.price.id])

    report("Looking at earlier prices")
    doubts = going_back(game, draft, [c for c in reading.changes if c.downloaded is None])
    doubted = {(change.price.id, change.cost_type) for change in doubts}
    changes = in_order(c for c in reading.changes if (c.price.id, c.cost_type) not in doubted)
    # None of these is applied unless the admin ticks it.
    optional = {
        "clashes": in_order(reading.clashes),
        "doubts": in_order(doubts),
        "outdated": in_order(reading.outdated),
    }
    return {
        "file_name": file_name,
        "changed": counted(len(changes), "change"),
        "read": counted(reading.rows, "row"),
        "notes": reading.notes,
        "factions": [
            [faction, [_line(change, listed) for change in group]]
            for faction, group in groupby(changes, lambda change: change.price.faction)
        ],
        "pending": list(map(pending, changes)),
        "optional": {name: list(map(pending, own)) for name, own in optional.items() if own},
        **{name: [_line(change, listed) for change in own] for name, own in optional.items()},
    }


def chosen(preview: dict[str, Any], ticked: Collection[str]) -> list[list[str]]:
    """A preview's changes, with the optional ones that are ticked singly or as a group."""
    picked = [
        row
        for name, rows in preview.get("optional", {}).items()
        for number, row in enumerate(rows)
        if name in ticked or f"{name}-{number}" in ticked
    ]
    return [*preview["pending"], *picked]


def _shown(amount: Number | None) -> str:
    return "–" if amount is None else plain(amount)


def _line(change: Change, listed: PriceList) -> dict[str, str]:
    price = change.price
    step = None if change.old is None else change.new - change.old
    return {
        "name": price.name,
        "place": " > ".join(filter(None, (price.unit, price.under))),
        "when": price.when,
        "currency": ""
        if change.cost_type == listed.points
        else listed.cost_types[change.cost_type],
        "faction": price.faction,
        "downloaded": _shown(
            change.downloaded.amount(change.cost_type) if change.downloaded else None
        ),
        "old": _shown(change.old),
        "new": plain(change.new),
        "step": "" if step is None else f"{'+' if step > 0 else '−'}{plain(max(step, -step))}",
    }
