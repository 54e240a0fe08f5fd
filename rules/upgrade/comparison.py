"""How two lists differ, unit by unit."""

from collections import Counter
from dataclasses import dataclass

from rules.numbers import Number, pretty
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.sizes import own_models, size
from rules.words import fold

_MINUS = "\N{MINUS SIGN}"
_MAX_NAMED = 6


@dataclass(frozen=True)
class UnitChange:
    name: str
    # Its points in each list. None where that list does not have it.
    before: Number | None
    after: Number | None
    # Each as "+ 2 × Meltagun", or as "5 → 10 models".
    details: tuple[str, ...] = ()

    @property
    def mark(self) -> str:
        return "+" if self.before is None else _MINUS if self.after is None else ""

    @property
    def is_same(self) -> bool:
        return self.before == self.after and not self.details


@dataclass(frozen=True)
class Comparison:
    units: list[UnitChange]
    points: Number

    @property
    def changed(self) -> list[UnitChange]:
        return [unit for unit in self.units if not unit.is_same]

    @property
    def headline(self) -> str:
        """What went, what came, and the change in points."""
        changed = sorted(self.changed, key=lambda unit: [_MINUS, "+", ""].index(unit.mark))
        counts = Counter((unit.mark, unit.name) for unit in changed)
        parts = [
            f"{mark} {_times(n, name)}" if mark else f"{name} changed"
            for (mark, name), n in counts.items()
        ]
        if len(parts) > _MAX_NAMED:
            parts[_MAX_NAMED - 1 :] = [f"{len(parts) - _MAX_NAMED + 1} more"]
        return ", ".join([*parts, *filter(None, [signed(self.points)])]) or "No difference"


def signed(amount: Number) -> str:
    return f"{'+' if amount > 0 else _MINUS}{pretty(max(amount, -amount))}" if amount else ""


def _times(number: int, name: str) -> str:
    return name if number == 1 else f"{number} × {name}"


def _points(item: Node) -> Number:
    return item.own_points if item.role is DETACHMENT else item.points


def _gear(item: Node) -> Counter[str]:
    """What was chosen for it, and whom it joins. What always comes with a pick goes with that."""
    found = Counter[str]()
    if item.role is DETACHMENT:
        return found
    plain = max(own_models(item), key=lambda model: model.number, default=item).offer
    for pick in item.descendants():
        if pick.offer is not plain and not (pick.known and pick.entry.fixed):
            found[pick.name] += pick.number
    found.update(f"joins {host.name}" for joiner, host in item.tree.ties.joins if joiner is item)
    return found


def _change(old: Node, new: Node) -> UnitChange:
    had, has = _gear(old), _gear(new)
    resized = old.role is not DETACHMENT and size(old) != size(new)
    details = [f"{size(old)} → {size(new)} models"] if resized else []
    details += (f"{_MINUS} {_times(n, name)}" for name, n in (had - has).items())
    details += (f"+ {_times(n, name)}" for name, n in (has - had).items())
    return UnitChange(new.name, _points(old), _points(new), tuple(details))


def compare(before: Report, after: Report) -> Comparison:
    """Units of one name are paired: first those that are just alike, and then the rest in order."""
    partners: dict[Node, Node] = {}
    left = dict.fromkeys(before.items)
    signs = (
        lambda n: (size(n), _points(n), frozenset(_gear(n).items())),
        lambda n: n.ref,
        lambda n: 0,
    )
    for sign in signs:
        free: dict[object, list[Node]] = {}
        for old in left:
            free.setdefault((fold(old.name), sign(old)), []).append(old)
        for new in (new for new in after.items if new not in partners):
            if alike := free.get((fold(new.name), sign(new))):
                partners[new] = alike.pop(0)
                del left[partners[new]]
    units = [
        _change(partners[new], new) if new in partners else UnitChange(new.name, None, _points(new))
        for new in after.items
    ]
    units += (UnitChange(old.name, _points(old), None) for old in left)
    return Comparison(units, after.points - before.points)
