"""What there is to count in a unit: its models, and their wounds where a stat line gives them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from rules.datasheets.models import nearest_line
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.settings import is_army_wide
from rules.tree.sizes import own_models, size_holder
from rules.tree.terms import has_vehicle_line, wound_lines


@dataclass(frozen=True, slots=True)
class Track:
    """Like models of one unit. What is left of them is one number, in wounds."""

    key: str
    # The unit or detachment whose card it is on.
    owner: str
    name: str
    models: int
    # Of each model. None when the data does not say, and then each counts as one.
    wounds: int | None = None
    # False for what only comes with the unit, such as its transport.
    is_own: bool = True

    @property
    def each(self) -> int:
        return self.wounds or 1

    @property
    def full(self) -> int:
        return self.models * self.each


def tracks_of(item: Node, apart: Collection[str] = ()) -> list[Track]:
    """The tracks of a unit or detachment. A model whose ref is in `apart` has its own."""
    if item.role is DETACHMENT:
        squads = enumerate(getattr(item.offer, "squads", ()))
        return [Track(f"{item.ref}/{n}", item.ref, s.name, s.count) for n, s in squads if s.count]
    models = [] if is_army_wide(item) else list(dict.fromkeys(_models(item)))
    for node in (item, *item.descendants()):
        if node.ref in apart and node not in models:
            # A unit of one is that model, under another ref.
            inner = [model for model in models if node in model.ancestors()]
            if len(inner) == 1 and inner[0].number == node.number:
                models.remove(inner[0])
            models.append(node)
    own = set(own_models(item))
    merged: dict[tuple[str, int | None, bool], Track] = {}
    for n, model in enumerate(m for m in models if m.number > 0):
        line, wounds = _stat_line(model, item)
        key = model.ref or f"{item.ref}/{n}"
        is_own = not own.isdisjoint((model, *model.ancestors())) and (model in own or key in apart)
        # Models that differ only in their wargear share a stat line, and so a track.
        kind = (key, 0, True) if key in apart else (line or model.name, wounds, is_own)
        if alike := merged.get(kind):
            name = alike.name if alike.name == model.title else kind[0]
            merged[kind] = replace(alike, name=name, models=alike.models + model.number)
        else:
            merged[kind] = Track(key, item.ref, model.title, model.number, wounds, is_own)
    return list(merged.values())


def _models(unit: Node) -> Iterator[Node]:
    """Its own models, and then those that come with it, such as a transport or a retinue."""
    holder = size_holder(unit)
    own = [c for c in holder.children if c.offer in holder.menu.models] if holder else []
    inner = list(_bodies(unit))
    if not own and (unit.kind == "model" or not inner or wound_lines(unit)):
        yield unit
    for node in (*own, *inner):
        yield from _models(node) if node.kind == "unit" else [node]
    if own:
        yield from (child for child in unit.children if _is_vehicle(child))


def _is_vehicle(option: Node) -> bool:
    """Older data sells a squad its transport as wargear, with armour facings and no wounds."""
    return option.kind == "upgrade" and has_vehicle_line(option) and not wound_lines(option)


def _bodies(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.kind in ("unit", "model"):
            yield child
        if child.kind != "unit":
            yield from _bodies(child)


def _stat_line(model: Node, unit: Node) -> tuple[str, int | None]:
    """The name and wounds of its line: its own, an option's, its unit's, or a comrade's."""
    if _is_vehicle(model):
        return "", None
    return nearest_line(model, unit, wound_lines) or ("", None)
