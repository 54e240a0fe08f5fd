"""Army-wide settings that a text implies without naming them."""

import re

from rules.army.battle_size import choose_size
from rules.army.draft import Draft, held
from rules.catalogue.army_rules import BattleSize, BattleSizeRule
from rules.catalogue.book import Book
from rules.evaluation import fields
from rules.evaluation.battle_size import chosen_band, size_rule
from rules.evaluation.nodes import Node
from rules.evaluation.settings import offers_setting
from rules.formats.text.ledger import Route
from rules.formats.text.routes import is_shown, room
from rules.numbers import Number


def setting_routes(book: Book) -> list[Route]:
    settings = filter(offers_setting, book.units.leaves)
    return [(setting, option) for setting in settings for option in setting.menu.leaves]


def reveal_units(draft: Draft, force: Node) -> None:
    """Switch on the free settings without which units of this detachment are hidden."""
    units = [unit for part in (force, *force.all_forces()) for unit in part.children if unit.known]
    kinds = {(unit.parent, unit.offer): unit for unit in units if not offers_setting(unit.entry)}
    hidden = {unit for unit in kinds.values() if fields.is_hidden(unit)}
    for route in _switches(force.offer.book) if hidden else ():
        if not (trial := _switch_on(force, route)):
            continue
        draft.tree.settle_traits()
        still = {unit for unit in kinds.values() if fields.is_hidden(unit)}
        parent, steps = trial.parent, route[route.index(trial.entry) :]
        draft.tree.remove(trial)
        if parent and still < hidden:
            for step in steps:
                parent = draft.add(parent, step, 1)
            if not (hidden := still):
                return


def _switches(book: Book) -> list[Route]:
    """A choice that the army must make is the player's, and is no switch."""
    alone = [(o,) for o in book.units.leaves if offers_setting(o) and not o.menu.leaves]
    return [
        route
        for route in (*setting_routes(book), *alone)
        if not any(route[-1].costs.values()) and not any(g.minimums for g in route[-1].groups)
    ]


def _switch_on(force: Node, route: Route) -> Node | None:
    """Try a setting, and return the first pick that it took. None if it cannot be had."""
    tree, parent, first = force.tree, force, None
    for depth, step in enumerate(route):
        if step is not route[-1] and (there := held(parent, step)):
            parent = there[0]
        elif not held(parent, step) and is_shown(parent, step) and room(parent, step):
            parent = tree.add(parent, step, 1, f"trial-{depth}")
            first = first or parent
        else:
            if first:
                tree.remove(first)
            return None
    return first


def _implied_rule(draft: Draft) -> BattleSizeRule | None:
    """Without a pack, a setting that must be chosen may still have the limits in its names."""
    for unit in (unit for force in draft.tree.root.forces for unit in force.children):
        if unit.known and not unit.children and offers_setting(unit.entry):
            sizes = tuple(
                BattleSize(name=option.name, points=int(size[1]))
                for option in unit.menu.plain_leaves
                if (size := re.search(r"(?i)\b(\d{3,5}) ?(?:points?|pts)\b", option.name))
                if any(group.minimums for group in option.groups)
            )
            if sizes:
                return BattleSizeRule(id="", name="", setting=unit.offer.name, sizes=sizes)
    return None


def size_battle(draft: Draft, points: Number | None) -> None:
    """Where the text names no battle size, take the smallest that holds the list."""
    rule = size_rule(draft.tree.book) or _implied_rule(draft)
    if rule and points and not chosen_band(draft.tree):
        choose_size(draft, rule, points)
