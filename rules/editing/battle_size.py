"""Setting the points limit, and with it the battle size."""

from msgspec.structs import replace

from rules.army.model import MAX_COUNT, Army
from rules.catalogue.army_rules import BattleSizeRule
from rules.catalogue.game import Game
from rules.editing.defaults import fill
from rules.editing.working_tree import WorkingTree
from rules.numbers import Number
from rules.tree import fields
from rules.tree.battle_size import bands, chosen_band, size_rule, size_setting
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.words import fold


def sized_for(army: Army, game: Game, limit: Number | None) -> Army:
    """The list with this points limit, and the battle size that suits it. None drops both."""
    book = game.book(army.faction)
    limits = {key: value for key, value in army.limits.items() if key != book.points_type.id}
    if limit is not None:
        limits[book.points_type.id] = limit
    if rule := size_rule(book):
        working = WorkingTree(army, game)
        band = working.tree.band
        if not (band and limit and band.has(limit)):
            choose_size(working, rule, limit)
            army = working.army()
    return replace(army, limits=limits)


def with_battle_size(army: Army, game: Game) -> Army:
    """For a list from outside, which may give its limit or its battle size alone."""
    if not size_rule(game.book(army.faction)):
        return army
    tree = WorkingTree(army, game).tree
    limit = army.limits.get(tree.points_type)
    return sized_for(army, game, limit) if limit and not tree.band else tree.army


def choose_size(working: WorkingTree, rule: BattleSizeRule, limit: Number | None) -> None:
    """Takes the smallest size on offer that holds the limit, else the largest."""
    setting = size_setting(rule, working.tree) or (_add_setting(working, rule) if limit else None)
    if setting is None:
        return
    sizes, own = bands(rule), fold(rule.own_limit)
    for pick in list(setting.children):
        if any(fold(p.offer.name) in (own, *sizes) for p in (pick, *pick.descendants())):
            working.renumber(pick, 0)
    offers = {
        fold(offer.name): offer
        for offer in setting.menu.leaves
        if not fields.is_hidden(working.tree.absent(setting, offer))
    }
    shown = [name for name in sizes if name in offers]
    if not (limit and shown):
        return
    name = next((name for name in shown if limit <= sizes[name].points), shown[-1])
    fill(working, working.add(setting, offers[name], 1))
    band = chosen_band(working.tree)
    if band and band.cap(limit) < limit:
        for switch in offers.values():
            for counter in (offer for offer in switch.menu.leaves if fold(offer.name) == own):
                working.add(working.add(setting, switch, 1), counter, min(int(limit), MAX_COUNT))


def _add_setting(working: WorkingTree, rule: BattleSizeRule) -> Node | None:
    for detachment in working.tree.root.detachments[:1]:
        for offer in detachment.menu.leaves:
            if fold(offer.name) == fold(rule.setting):
                node = working.tree.absent(detachment, offer)
                if is_offered(detachment, node.primary) and not fields.is_hidden(node):
                    return working.add(detachment, offer, 1)
    return None
