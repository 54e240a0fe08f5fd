"""What an upgrade would change in one list, as lines for a player to read."""

from dataclasses import dataclass
from fractions import Fraction

from rules.editing.suggesting import faction_for, gaps, suggestion_for
from rules.numbers import Number, pretty
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.upgrade import Upgrade
from rules.words import counted


@dataclass(frozen=True, slots=True)
class Price:
    title: str
    before: Number
    after: Number
    # The options, or the base price, that account for it.
    causes: tuple["Price", ...] = ()

    @property
    def change(self) -> str:
        step = Fraction(self.after - self.before)
        return f"{'+' if step > 0 else '−'}{pretty(abs(step))}" if step else ""


@dataclass(frozen=True, slots=True)
class DifferenceLine:
    name: str
    # What it is, or where: "detachment", "in Chaos Lord".
    place: str
    # Its new name, or the replacement that is suggested.
    other: str = ""


@dataclass(frozen=True, slots=True)
class Differences:
    total: Price
    prices: list[Price]
    # The totals in other currencies than points, and the points limit.
    other_costs: list[Price]
    renamed: list[DifferenceLine]
    removed: list[DifferenceLine]
    found: list[DifferenceLine]
    lost_limits: list[str]

    @property
    def any(self) -> bool:
        lists = (self.prices, self.other_costs, self.renamed, self.removed, self.found)
        return any((*lists, self.lost_limits))


def _place(node: Node) -> str:
    if node.role is DETACHMENT:
        return "detachment"
    return "unit" if node.unit is node else f"in {node.tree.distinct_title(node.unit)}"


def _prices(upgrade: Upgrade) -> list[Price]:
    now, prices = upgrade.after.tree.by_ref, []
    for old in upgrade.before.items:
        new = now[old.ref]
        title = new.tree.distinct_title(new)
        inner = () if old.role is DETACHMENT else tuple(old.descendants())
        parts = [
            Price("Base price" if part is old else now[part.ref].title, *pair)
            for part in (old, *inner)
            if (pair := (part.own_points, now[part.ref].own_points))[0] != pair[1]
        ]
        if parts and old.role is DETACHMENT:
            prices.append(Price(title, old.own_points, new.own_points))
        elif parts:
            is_plain = not new.known or (not parts[1:] and old.own_points != new.own_points)
            prices.append(Price(title, old.points, new.points, () if is_plain else tuple(parts)))
    return prices


def _other_totals(report: Report) -> dict[str, Number]:
    kinds = report.tree.cost_types.values()
    shown = (k for k in kinds if k.id != report.tree.points_type and not k.hidden)
    return {kind.name.strip(): report.costs[kind.id] for kind in shown}


def _factions(upgrade: Upgrade) -> tuple[list[DifferenceLine], list[DifferenceLine]]:
    """Those that were renamed, and those that were removed."""
    before, after = upgrade.before.tree, upgrade.after.tree
    books = [
        (before.book, after.book),
        *((f.old.offer.book, f.new.offer.book) for f in upgrade.fates),
    ]
    renamed, removed = [], []
    for old, new in {old.faction.key: (old.faction, new.faction) for old, new in books}.values():
        if new.key not in after.game.heads and old.key in before.game.heads:
            head = faction_for(after, new.key)
            units = sum(u.faction == new.key and not u.known for u in upgrade.after.units)
            place = f"faction, with {counted(units, 'unit')}" if units else "faction"
            removed.append(DifferenceLine(old.name, place, head.name if head else ""))
        elif old.name != new.name:
            renamed.append(DifferenceLine(old.name, "faction", new.name))
    return renamed, removed


def differences(upgrade: Upgrade) -> Differences:
    before, after = upgrade.before, upgrade.after
    (renamed, removed), found = _factions(upgrade), []
    replaceable = set(gaps(after.tree))
    for fate in upgrade.fates:
        old, new = fate
        if fate.kind == "renamed":
            renamed.append(DifferenceLine(old.offer.name, _place(new), new.offer.name))
        elif fate.kind == "found":
            found.append(DifferenceLine(new.offer.name, _place(new)))
        elif fate.kind == "removed" and new in replaceable:
            best = suggestion_for(new)
            removed.append(
                DifferenceLine(
                    new.tree.distinct_title(new), _place(new), best.name if best else "remove it"
                )
            )
        elif fate.kind == "removed" and (new.role is DETACHMENT or new.unit is new):
            removed.append(DifferenceLine(new.tree.distinct_title(new), _place(new)))
    was, now = _other_totals(before), _other_totals(after)
    totals = [Price(name, was.get(name, 0), now.get(name, 0)) for name in was | now]
    # A battle size can lower it.
    if before.limit is not None and after.limit is not None:
        totals.append(Price("Points limit", before.limit, after.limit))
    kept = {after.tree.cost_types[k].name for k in after.army.limits if k in after.tree.cost_types}
    return Differences(
        total=Price("Total", before.points, after.points),
        prices=_prices(upgrade),
        other_costs=[total for total in totals if total.change],
        renamed=list(dict.fromkeys(renamed)),
        removed=removed,
        found=found,
        lost_limits=[
            f"{pretty(limit)} {kind.name.strip()}"
            for key, limit in before.army.limits.items()
            if key not in after.army.limits and key != before.tree.points_type
            if (kind := before.tree.cost_types.get(key)) and kind.name not in kept
        ],
    )
