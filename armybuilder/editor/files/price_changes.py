"""Changes of price, on their way from a preview into the draft."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from armybuilder.editor.files.price_list import DraftPrices
from armybuilder.editor.history import log_change
from armybuilder.games.models import ChoiceRow, Game
from rules.catalogue.release import to_plain
from rules.errors import InputError
from rules.formats.price_sheet import Change
from rules.numbers import Number, parse_number, plain

_MAX_NAMED = 20


def pending(change: Change) -> list[str]:
    """As a preview keeps it, so that exactly what was shown is applied."""
    old = "" if change.old is None else plain(change.old)
    return [change.price.id, change.cost_type, old, plain(change.new)]


def _shown(amount: Number | None) -> str:
    return "no price of its own" if amount is None else plain(amount)


def _still_due(rows: list[list[str]], draft: DraftPrices) -> list[Change]:
    prices = {price.id: price for price in draft.listed.prices}
    changes, faults = [], []
    for price_id, cost_type, old, new in rows:
        price, amount = prices.get(price_id), parse_number(new)
        assert amount is not None
        if price is None or cost_type not in draft.listed.cost_types:
            faults.append("Something in the preview has been moved or removed since.")
        elif (now := price.amount(cost_type)) != parse_number(old):
            was = _shown(parse_number(old))
            faults.append(f"{price.label} has gone from {was} to {_shown(now)} since the preview.")
        else:
            changes.append(Change(price, cost_type, now, amount))
    if faults:
        named = list(dict.fromkeys(faults))[:_MAX_NAMED]
        raise InputError("\n".join([*named, "Choose the file again for a new preview."]))
    return changes


@transaction.atomic
def apply_changes(request: HttpRequest, game: Game, rows: list[list[str]]) -> int:
    """Makes all the changes of a preview and counts them, or else makes none."""
    Game.objects.select_for_update().only("pk").get(pk=game.pk)
    draft = DraftPrices(game)
    changes = _still_due(rows, draft)
    by_model: defaultdict[Any, defaultdict[int, list[Change]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for change in changes:
        source = draft.sources[change.price.id]
        by_model[source.model][source.row].append(change)
    edited = set()
    for model, by_row in by_model.items():
        for pk, row in model.objects.select_for_update().in_bulk(by_row).items():
            for change in by_row[pk]:
                _store(row, draft.sources[change.price.id].modifier, change)
            model.objects.filter(pk=pk).update(costs=row.costs, modifiers=row.modifiers)
            edited.add(row.faction_id)
            summary = "; ".join(_summary(change, draft) for change in by_row[pk])
            log_change(request, game, by_row[pk][0].price.label, f"{summary}, by spreadsheet.", row)
    for faction in draft.factions:
        if faction.pk in edited:
            faction.mark_edited()
    return len(changes)


def _store(row: ChoiceRow, position: tuple[int, ...], change: Change) -> None:
    if not position:
        row.costs[change.cost_type] = to_plain(change.new)
        return
    modifier: dict[str, Any] = {"modifiers": row.modifiers}
    for index in position:
        modifier = modifier["modifiers"][index]
    modifier["value"] = plain(change.new)


def _summary(change: Change, draft: DraftPrices) -> str:
    what = draft.listed.headings()[change.cost_type]
    when = f" ({change.price.when.lower()[:1]}{change.price.when[1:]})" if change.price.when else ""
    return f"{what}{when}: {_shown(change.old)} → {_shown(change.new)}"
