"""The differences between two versions of a faction, record by record."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from textwrap import shorten
from typing import Any

from rules.catalogue.data import Choice, Detachment, Entry, Faction, Info, Named, Trait, TraitLink
from rules.numbers import Number, pretty
from rules.upgrade.changes.model import Change, Kind
from rules.upgrade.changes.naming import Names
from rules.words import counted, fold, listing

Found = Iterator[tuple[Kind, str]]

_MAX_QUOTE_LENGTH = 300
# What each list of a record holds. These are compared member by member.
_MEMBERS = {
    "units": "unit",
    "shared": "",
    "entries": "option",
    "detachments": "detachment",
    "slots": "slot",
    "shared_info": "",
    "info": "",
}
_UNSEEN = frozenset(["id", "key", "revision", "extra", "sort_index", "publication", "page"])


def quoted(text: str) -> str:
    return f"“{shorten(text, _MAX_QUOTE_LENGTH, placeholder='…')}”" if text.strip() else "nothing"


def paired(
    old: Sequence[Any], new: Sequence[Any], name: Callable[[Any, bool], str]
) -> list[tuple[Any, Any]]:
    """Each record with its other version or None, matched by id and then by name."""
    partners: dict[int, int] = {}
    left = list(range(len(old)))
    keys: tuple[Callable[[Any, bool], str], ...] = (
        lambda record, _: getattr(record, "id", "") or getattr(record, "target", ""),
        lambda record, is_new: fold(name(record, is_new)),
    )
    for key in keys:
        waiting: defaultdict[str, deque[int]] = defaultdict(deque)
        for place in left:
            waiting[key(old[place], False)].append(place)
        for place, record in enumerate(new):
            if place not in partners and (mark := key(record, True)) and waiting[mark]:
                partners[place] = waiting[mark].popleft()
        left = sorted(set(left) - set(partners.values()))
    pairs = [(old[partners[n]] if n in partners else None, r) for n, r in enumerate(new)]
    return pairs + [(old[place], None) for place in left]


class FactionComparison:
    def __init__(self, before: Names, after: Names) -> None:
        self._before, self._after = before, after

    def changes(self, old: Faction, new: Faction) -> Iterator[Change]:
        yield from self._record(old, new, ())
        yield from self.members(old.traits, new.traits, "trait", ())

    def _name(self, record: Any, is_new: bool) -> str:
        target = getattr(record, "target", "")
        linked = (self._after if is_new else self._before).of(target) if target else ""
        return linked or record.name.strip() or "Something unnamed"

    def members(
        self, old: Sequence[Any], new: Sequence[Any], noun: str, trail: tuple[str, ...]
    ) -> Iterator[Change]:
        if old == new:
            return
        for was, now in paired(old, new, self._name):
            if was == now:
                continue
            record = now or was
            place = (*trail, self._name(record, now is not None))
            if was is None:
                yield Change("added", " › ".join(place), self._introduce(now, noun))
            elif now is None:
                yield Change("removed", " › ".join(place), f"This {_noun(was, noun)} is gone.")
            else:
                # A unit's own stat line mostly has the unit's name.
                yield from self._record(was, now, tuple(dict.fromkeys(place)))

    def _introduce(self, record: Any, noun: str) -> str:
        points = self._after.game.points_type.id
        price = self._cost(record, points, self._after) if isinstance(record, Choice) else 0
        cost = f" at {counted(price, 'point')}" if price else ""
        text = f": {quoted(record.text)}" if getattr(record, "text", "") else "."
        return f"New {_noun(record, noun)}{cost}{text}"

    def _record(self, old: Any, new: Any, trail: tuple[str, ...]) -> Iterator[Change]:
        changed = {f for f in old.__struct_fields__ if getattr(old, f) != getattr(new, f)}
        found = list(self._own(old, new))
        rest = changed - _UNSEEN - _MEMBERS.keys() - {"traits" if not trail else ""}
        if rest and not found:
            found = [("other", "Its details have changed.")]
        subject = " › ".join(trail) or new.name
        yield from (Change(kind, subject, text) for kind, text in dict.fromkeys(found))
        for field, noun in _MEMBERS.items():
            if field in changed:
                yield from self.members(getattr(old, field), getattr(new, field), noun, trail)

    def _own(self, old: Any, new: Any) -> Found:
        if (was := self._name(old, False)) != self._name(new, True):
            yield "renamed", f"Was called {was}."
        if isinstance(old, Faction):
            yield from self._faction(old, new)
            return
        if old.hidden != new.hidden:
            yield ("removed", "No longer offered.") if new.hidden else ("added", "Now offered.")
        if isinstance(old, Choice):
            yield from self._costs(old, new)
            yield from self._traits(old.traits, new.traits)
        if isinstance(old, Entry) and old.default != new.default:
            yield "other", f"Its default is now {self._after.of(new.default) or 'nothing'}."
        if isinstance(old, Detachment) and old.squads != new.squads:
            squads = listing(Counter({squad.name: squad.count for squad in new.squads}))
            yield "other", f"It now has {squads or 'no fixed squads'}."
        if isinstance(old, Info | Trait) and old.text != new.text:
            yield "rule", f"Now reads {quoted(new.text)}"
        if isinstance(old, Info):
            yield from _stats(old, new)
        yield from self._logic(old, new)

    def _faction(self, old: Faction, new: Faction) -> Found:
        if old.library != new.library:
            yield ("removed", "No longer playable.") if new.library else ("added", "Now playable.")
        for verb, one, other, names in (
            ("now", new, old, self._after),
            ("no longer", old, new, self._before),
        ):
            if links := [link for link in one.links if link not in other.links]:
                sources = listing(names.of(link.target) or link.name for link in links)
                yield "other", f"It {verb} draws on {sources}."
            if traits := [t for t in one.detachment_traits if t not in other.detachment_traits]:
                yield "other", f"Its detachments can {verb} take {listing(map(names.of, traits))}."

    @staticmethod
    def _cost(record: Choice, cost_type: str, names: Names) -> Number:
        own = record.costs.get(cost_type)
        return names.base_cost(record.target, cost_type) if own is None else own

    def _costs(self, old: Choice, new: Choice) -> Found:
        for kind in dict.fromkeys([*old.costs, *new.costs]):
            was, now = self._cost(old, kind, self._before), self._cost(new, kind, self._after)
            if was != now:
                is_points = kind == self._after.game.points_type.id
                unit = "points" if is_points else self._after.of(kind) or self._before.of(kind)
                step = f"{'+' if now > was else '−'}{pretty(max(was, now) - min(was, now))}"
                yield "price", f"{pretty(was)} → {pretty(now)} {unit} ({step})"

    def _traits(self, old: Sequence[TraitLink], new: Sequence[TraitLink]) -> Found:
        if old == new:
            return
        (old_slot, had), (new_slot, has) = _kinds(old, self._before), _kinds(new, self._after)
        if old_slot != new_slot:
            yield "limit", f"Moves from {old_slot or 'no slot'} to {new_slot or 'no slot'}."
        if gained := [name for name in has if name not in had]:
            yield "rule", f"Gains {listing(gained)}."
        if lost := [name for name in had if name not in has]:
            yield "rule", f"Loses {listing(lost)}."

    def _logic(self, old: Named, new: Named) -> Found:
        if (getattr(old, "limits", ()), old.modifiers) == (
            getattr(new, "limits", ()),
            new.modifiers,
        ):
            return
        had, has = self._before.sentences.of(old), self._after.sentences.of(new)
        gone, come = [s for s in had if s not in has], [s for s in has if s not in had]
        for was, now in zip_longest(gone, come):
            kind: Kind = "price" if (now or was).startswith("Its price") else "limit"
            if was and now:
                yield kind, f"{now} Before: {was}"
            else:
                yield kind, f"New: {now}" if now else f"No longer: {was}"


def _kinds(links: Sequence[TraitLink], names: Names) -> tuple[str, list[str]]:
    """The slot, and the other traits."""
    slot = next((names.of(link.target) or link.name for link in links if link.primary), "")
    return slot, [
        (names.of(link.target) or link.name) + (f" ({link.value})" if link.value else "")
        for link in links
        if not link.primary
    ]


def _stats(old: Info, new: Info) -> Found:
    was, now = ({stat.name: stat.value.strip() for stat in info.stats} for info in (old, new))
    for name in dict.fromkeys([*now, *was]):
        before, after = was.get(name, ""), now.get(name, "")
        if before != after and max(len(before), len(after)) > 20:
            yield "rule", f"{name} now reads {quoted(after)}"
        elif before != after:
            yield "stats", f"{name} {before or '–'} → {after or '–'}"


def _noun(record: Any, noun: str) -> str:
    if isinstance(record, Info):
        return "stat line" if record.stats else "rule"
    if isinstance(record, Entry) and noun != "unit":
        return {"group": "choice", "model": "model", "unit": "unit"}.get(record.kind, "option")
    return noun
