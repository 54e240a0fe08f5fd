"""Which factions of a game have a unit of some name, told without opening any of them."""

from collections.abc import Iterable, Iterator

import msgspec

from rules.catalogue.book import points_type, reachable
from rules.catalogue.data import Entry, Faction, walk_detachments, walk_entries
from rules.catalogue.keywords import key_of

# Stored indexes are made again when this changes, as it must if `key_of` does.
INDEX_VERSION = 1


class Listing(msgspec.Struct, array_like=True):
    """Sets of factions are bits, by their place in `UnitIndex.factions`."""

    offered_by: int = 0
    # Those of them that have it from a file of their own family, and not as an ally.
    own: int = 0
    # The prices that are written on entries of this name, which tell editions apart.
    prices: list[int] = []


class UnitIndex(msgspec.Struct):
    factions: list[str]
    # Units, settings and detachments, by the `key_of` their name.
    names: dict[str, Listing]


def make_index(system: Faction, files: Iterable[Faction]) -> UnitIndex:
    files = list(files)
    by_id = {file.id: file for file in reversed(files)}
    targets = {e.id: e for file in (*files, system) for e in walk_entries(file.shared + file.units)}
    points = points_type(system.cost_types).id
    playable = [file for file in files if not file.library]
    offered: dict[str, int] = {}
    own: dict[str, int] = {}
    for place, faction in enumerate(playable):
        _, sources = reachable(faction, lambda faction_id, _: by_id.get(faction_id))
        for source in (*sources, system):
            offered[source.key] = offered.get(source.key, 0) | 1 << place
        own[faction.key] = 1 << place
    index = UnitIndex([faction.key for faction in playable], {})
    for file in (*files, system):
        named = [(d.name, d.costs.get(points)) for d in walk_detachments(file.detachments)]
        for link, target in _leaves(file.units, targets):
            named.append(
                (target.name or link.name, link.costs.get(points) or target.costs.get(points))
            )
        for name, price in named if file.key in offered else ():
            listing = index.names.setdefault(key_of(name), Listing())
            listing.offered_by |= offered[file.key]
            listing.own |= own.get(file.key, 0)
            if price and int(price) not in listing.prices:
                listing.prices.append(int(price))
    return index


def _leaves(
    entries: Iterable[Entry], targets: dict[str, Entry], depth: int = 0
) -> Iterator[tuple[Entry, Entry]]:
    for entry in entries:
        target = targets.get(entry.target, entry)
        if target.kind != "group":
            yield entry, target
        elif depth < 4:
            yield from _leaves(target.entries, targets, depth + 1)
