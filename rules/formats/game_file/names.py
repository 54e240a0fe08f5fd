"""What each file defines, so that a reference can be a name, and a wrong one is caught."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from rules.catalogue.data import Faction, Named, ProfileType, walk_detachments, walk_entries
from rules.errors import InputError
from rules.formats.game_file.document import Pairs, Place, place_of
from rules.formats.game_file.longform import as_text
from rules.words import fold, listing, slug, suggestion

KINDS = ("unit", "model", "upgrade", "mount", "crew", "unit-group", "group", "link")
# Conditions read these as words, not as ids.
_RESERVED = frozenset([*KINDS, "any", "self", "parent", "force", "roster", "ancestor"])

TRAIT, SHARED, ENTRY, INFO = "trait", "shared entry", "entry", "shared profile or rule"
DETACHMENT, FACTION, COST, PROFILE = "detachment", "faction", "cost type", "profile type"


class Defined(NamedTuple):
    id: str
    name: str
    place: Place
    # The stats of a profile type, and the key of a faction.
    detail: Any = None


def identify(pairs: Pairs, noun: str) -> Defined:
    """Give `pairs` an id if it has none. It follows from the name alone, so that it is stable."""
    name = as_text(pairs.get("name", ""), pairs.place, "name")
    own = as_text(pairs.get("id", ""), pairs.place, "id")
    if own in _RESERVED:
        pairs.place.fail(f"The id “{own}” has a meaning of its own. Choose another.")
    if not own and not (own := slug(name)):
        pairs.place.fail(f"This {noun} needs {'an “id”' if name else 'a “name”'}.")
    pairs["id"] = f"{own}-{slug(noun)}" if own in _RESERVED else own
    return Defined(pairs["id"], name, pairs.place)


def refuse_repeats(items: Iterable[Defined]) -> None:
    seen: dict[str, Defined] = {}
    for item in items:
        first = seen.setdefault(item.id, item)
        if first is not item:
            item.place.fail(
                f"The id “{item.id}” is already used at {first.place}. "
                "Give one of them another name, or an “id” of its own."
            )


def match(wanted: str, candidates: Iterable[Defined], place: Place) -> Defined | None:
    """The candidate with this id, or else the only one with this name."""
    named: dict[str, Defined] = {}
    folded = fold(wanted)
    for candidate in candidates:
        if candidate.id == wanted:
            return candidate
        if folded and fold(candidate.name) == folded:
            named.setdefault(candidate.id, candidate)
    if len(named) > 1:
        place.fail(f"“{wanted}” could be {listing(named, 'or')}. Write the id that you mean.")
    return next(iter(named.values()), None)


class Names:
    """One file's definitions, and its view of the others'."""

    def __init__(self, system: "Names | None" = None) -> None:
        self.system: Names = system or self
        self.files: list[Names] = system.files if system else []
        self.files.append(self)
        self.defined: defaultdict[str, list[Defined]] = defaultdict(list)
        # Each gives the id of a faction that this one links to.
        self.links: list[Callable[[], str]] = []
        # Checks that must wait until all files are read.
        self.checks: list[Callable[[], None]] = []
        self.used_traits: set[str] = set()

    def define(self, kind: str, pairs: Pairs, detail: Any = None) -> Defined:
        item = identify(pairs, kind)._replace(detail=detail)
        self.defined[kind].append(item)
        return item

    def adopt(self, faction: Faction, place: Place) -> None:
        """Take in the definitions of a faction that is already built."""
        top = faction.shared + faction.units
        groups: dict[str, Iterable[Named | ProfileType]] = {
            TRAIT: faction.traits,
            SHARED: top,
            ENTRY: walk_entries(top),
            INFO: faction.shared_info + faction.info,
            DETACHMENT: walk_detachments(faction.detachments),
            COST: faction.cost_types,
            PROFILE: faction.profile_types,
        }
        for kind, items in groups.items():
            for item in items:
                stats = (
                    [Defined(stat.id, stat.name, place) for stat in item.stats]
                    if isinstance(item, ProfileType)
                    else None
                )
                self.defined[kind].append(Defined(item.id, item.name, place, stats))
        self.links += [partial(str, link.target) for link in faction.links]

    def _in_sight(self, everywhere: bool) -> Iterator["Names"]:
        """Nearest first. What a whole game shares may refer to any faction."""
        if everywhere or self is self.system:
            yield from dict.fromkeys([self, *self.files])
            return
        found = [self]
        for file in found:
            yield file
            ids = {link() for link in file.links}
            linked = (f for f in self.files if any(own.id in ids for own in f.defined[FACTION]))
            found += [other for other in linked if other not in found]
        yield self.system

    def find(self, kinds: tuple[str, ...], value: Any, place: Place, everywhere: bool) -> Defined:
        place = place_of(value, place)
        wanted = as_text(value, place, kinds[0])
        known: list[str] = []
        for file in self._in_sight(everywhere):
            candidates = [item for kind in kinds for item in file.defined[kind]]
            if found := match(wanted, candidates, place):
                if TRAIT in kinds:
                    self.used_traits.add(found.id)
                return found
            known += (item.name or item.id for item in candidates)
        hint = suggestion(wanted, known)
        raise InputError(f"{place}: There is no {listing(kinds, 'or')} called “{wanted}”.{hint}")

    def ref(self, kind: str, value: Any, place: Place) -> Callable[[], str]:
        """The id that `value` refers to, to be asked for once all files are read."""
        return lambda: self.find((kind,), value, place, everywhere=kind == FACTION).id

    def countable(self, value: Any, place: Place) -> Callable[[], str]:
        """The same for what a condition counts, which may be in any faction."""
        if value in ("", "any", *KINDS):
            return lambda: str(value)
        kinds = (TRAIT, ENTRY, DETACHMENT, FACTION)
        return lambda: self.find(kinds, value, place, everywhere=True).id

    def points(self) -> str:
        """The id of the cost type called pts or points, else of the first."""
        types = self.system.defined[COST]
        named = (t.id for t in types if fold(t.name) in ("pts", "points"))
        return next(named, types[0].id if types else "pts")
