"""What prices have been, for a sheet that does not say when it was downloaded."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from armybuilder.editor.files.price_list import DraftPrices
from armybuilder.games.models import Blob, Faction, Game
from rules.formats.price_sheet import Change
from rules.numbers import parse_number

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def going_back(game: Game, draft: DraftPrices, changes: list[Change]) -> list[Change]:
    """Those that give a price an amount which a release or the history shows it to have had."""
    if not changes:
        return []
    # The history has only words, so any number in a row's lines may have been its price.
    history: defaultdict[tuple[object, object], list[str]] = defaultdict(list)
    for kind, row, summary in game.edits.exclude(row=None).values_list("kind", "row", "summary"):
        history[kind, row] += _NUMBER.findall(summary.replace(",", ""))
    manifests = [*game.releases.values_list("manifest", flat=True)]
    manifests += [game.snapshot["data"]] if game.snapshot else []
    by_faction = defaultdict(list)
    for change in changes:
        by_faction[draft.sources[change.price.id].faction].append(change)
    found = []
    for faction, own in by_faction.items():
        released = _released(faction, manifests, {change.cost_type for change in own})
        for change in own:
            source = draft.sources[change.price.id]
            logged = history[source.model._meta.model_name, source.row]
            amounts = released[source.data_id, change.cost_type, bool(source.modifier)]
            if change.new in map(parse_number, (*amounts, *logged)):
                found.append(change)
    return found


def _released(
    faction: Faction, manifests: list[dict[str, Any]], cost_types: set[str]
) -> defaultdict[tuple[str, str, bool], set[str]]:
    """Amounts by the id of their owner, their cost type, and whether they are a modifier's."""
    blobs = {manifest["system"] for manifest in manifests}
    if not faction.is_system:
        blobs = {f["blob"] for m in manifests for f in m["factions"] if f["key"] == faction.key}
    found: defaultdict[tuple[str, str, bool], set[str]] = defaultdict(set)
    for blob in blobs:
        stored = msgspec.json.decode(zlib.decompress(Blob.content_of(blob)))
        for owner in _inside(stored, ("units", "shared", "entries", "detachments")):
            # A link with no price of its own is not free.
            unstated = "" if owner.get("target") else 0
            for cost_type in cost_types:
                amount = owner.get("costs", {}).get(cost_type, unstated)
                found[owner.get("id", ""), cost_type, False].add(str(amount))
            for modifier in _inside(owner, ("modifiers",)):
                key = owner.get("id", ""), modifier.get("field", ""), True
                found[key].add(modifier.get("value", ""))
    return found


def _inside(record: dict[str, Any], fields: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    for field in fields:
        for inner in record.get(field, ()):
            yield inner
            yield from _inside(inner, fields)
