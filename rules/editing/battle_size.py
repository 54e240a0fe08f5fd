"""Setting the points limit, and with it the battle size."""

from msgspec.structs import replace

from rules.army.model import MOST_COUNT, Army
from rules.catalogue.army_rules import BattleSizeRule
from rules.catalogue.game import Game
from rules.editing.defaults import fill
from rules.editing.working_tree import Draft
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
        draft = Draft(army, game)
        band = draft.tree.band
        if not (band and limit and band.has(limit)):
            choose_size(draft, rule, limit)
            army = draft.army()
    return replace(army, limits=limits)


def with_battle_size(army: Army, game: Game) -> Army:
    """For a list from outside, which may give its limit or its battle size alone."""
    if not size_rule(game.book(army.faction)):
        return army
    tree = Draft(army, game).tree
    limit = army.limits.get(tree.points_type)
    return sized_for(army, game, limit) if limit and not tree.band else tree.army


def choose_size(draft: Draft, rule: BattleSizeRule, limit: Number | None) -> None:
    """Takes the smallest size on offer that holds the limit, else the largest."""
    setting = size_setting(rule, draft.tree) or (_add_setting(draft, rule) if limit else None)
    if setting is None:
        return
    sizes, own = bands(rule), fold(rule.own_limit)
    for pick in list(setting.children):
        if any(fold(p.offer.name) in (own, *sizes) for p in (pick, *pick.descendants())):
            draft.renumber(pick, 0)
    offers = {
        fold(offer.name): offer
        for offer in setting.menu.leaves
        if not fields.is_hidden(draft.tree.absent(setting, offer))
    }
    shown = [name for name in sizes if name in offers]
    if not (limit and shown):
        return
    name = next((name for name in shown if limit <= sizes[name].points), shown[-1])
    fill(draft, draft.add(setting, offers[name], 1))
    band = chosen_band(draft.tree)
    if band and band.cap(limit) < limit:
        for switch in offers.values():
            for counter in (offer for offer in switch.menu.leaves if fold(offer.name) == own):
                draft.add(draft.add(setting, switch, 1), counter, min(int(limit), MOST_COUNT))


def _add_setting(draft: Draft, rule: BattleSizeRule) -> Node | None:
    for force in draft.tree.root.forces[:1]:
        for offer in force.menu.leaves:
            if fold(offer.name) == fold(rule.setting):
                node = draft.tree.absent(force, offer)
                if is_offered(force, node.primary) and not fields.is_hidden(node):
                    return draft.add(force, offer, 1)
    return None
