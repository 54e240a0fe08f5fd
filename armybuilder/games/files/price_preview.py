"""Reading an uploaded sheet, which a worker does, into what its preview shows."""

from itertools import groupby
from typing import Any

from armybuilder.games.files.price_changes import pending
from armybuilder.games.files.price_list import DraftPrices
from armybuilder.games.job_pages import game_of_job
from armybuilder.jobs.running import Reporter
from rules.formats.price_sheet import Change, PriceList, read_sheet
from rules.numbers import plain
from rules.words import counted


def make_preview(report: Reporter, game_pk: int, file_name: str) -> dict[str, Any]:
    game = game_of_job(game_pk)
    report(f"Reading the prices of {game.name}")
    listed = DraftPrices(game).listed
    report(f"Reading {file_name}")
    reading = read_sheet(bytes(report.job.payload), listed)
    order = {price.id: number for number, price in enumerate(listed.prices)}
    changes = sorted(reading.changes, key=lambda change: order[change.price.id])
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
    }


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
        "old": "–" if change.old is None else plain(change.old),
        "new": plain(change.new),
        "step": "" if step is None else f"{'+' if step > 0 else '−'}{plain(max(step, -step))}",
    }
