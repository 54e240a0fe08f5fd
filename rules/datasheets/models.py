"""The models of a unit, each with its stat line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from rules.datasheets.lines import Sort, shown, value_of
from rules.tree.nodes import Node
from rules.tree.profiles import Reading
from rules.tree.settings import is_army_setting, is_army_wide
from rules.tree.sizes import own_models
from rules.words import fold, nearest

T = TypeVar("T")


class Model(NamedTuple):
    """A stack of like models."""

    node: Node
    # Some games split a model's stats over several lines. The first is the one with its wounds.
    lines: tuple[Reading, ...]

    def stat(self, *columns: str) -> str:
        return next(filter(None, (value_of(line, *columns) for line in self.lines)), "")


def nearest_line(
    model: Node, unit: Node, lines_of: Callable[[Node], dict[str, T]]
) -> tuple[str, T] | None:
    """By name: its own, an option's, its unit's, or a comrade's."""
    options = (node for node in model.descendants() if node.kind != "unit")
    above = [node for node in model.ancestors() if node.unit is unit.unit]
    comrades = model.parent.children if above and model.parent else []
    for nodes in ([model], options, above, comrades):
        if lines := {name: line for node in nodes for name, line in lines_of(node).items()}:
            same = (name for name in lines if fold(name) == fold(model.name))
            name = next(same, "") or next(iter(nearest(model.name, lines) or lines))
            return name, lines[name]
    return None


def _lines_of(node: Node) -> dict[str, tuple[Reading, ...]]:
    """Each line that has wounds or armour facings, with those of other types beside it."""
    terms, lines = node.tree.game.terms, list(shown(node, Sort.MODEL))
    main = [r for r in lines if value_of(r, *terms.wound_stats, *terms.vehicle_stats).strip("-–")]
    rest = [line for line in lines if all(line.type_name != each.type_name for each in main)]
    return {line.name: (line, *rest) for line in reversed(main)}


def models_of(unit: Node) -> list[Model]:
    if is_army_setting(unit) or is_army_wide(unit):
        return []
    found, known = [], dict[Node, dict[str, tuple[Reading, ...]]]()

    def lines_of(node: Node) -> dict[str, tuple[Reading, ...]]:
        if node not in known:
            known[node] = _lines_of(node)
        return known[node]

    for node in own_models(unit):
        line = nearest_line(node, unit, lines_of)
        found.append(Model(node, line[1] if line else tuple(shown(node, Sort.MODEL))[:1]))
    return found


def companions(owner: Node) -> Iterator[Node]:
    """The units that come with it but are no part of it, such as what a spell summons."""
    own = set() if is_army_setting(owner) else set(own_models(owner))

    def inside(node: Node) -> Iterator[Node]:
        for child in node.children:
            if child.kind == "unit" and own.isdisjoint((child, *child.descendants())):
                yield child
            else:
                yield from inside(child)

    return inside(owner)


def parts_of(owner: Node) -> list[Node]:
    """It and its options, without its companions."""
    apart = {node for unit in companions(owner) for node in (unit, *unit.descendants())}
    return [node for node in (owner, *owner.descendants()) if node not in apart]
