"""Army-wide settings, which data lists among the units, as free upgrades with no models."""

from rules.catalogue.army_rules import TermsRule
from rules.catalogue.offers import EntryOffer
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.terms import has_vehicle_line, is_among, wound_lines


def offers_setting(offer: EntryOffer) -> bool:
    free = not offer.costs.get(offer.book.points_type.id)
    return offer.kind == "upgrade" and free and not offer.menu.models


def is_setting(unit: Node) -> bool:
    """One whose options cost points or bring models counts as a unit."""
    if not unit.known or not offers_setting(unit.entry) or unit.points:
        return False
    return not any(node.kind == "model" for node in unit.descendants())


def _is_named_a_setting(offer: EntryOffer, terms: TermsRule) -> bool:
    slot = offer.book.trait_name(offer.primary) if offer.primary else ""
    names = terms.army_settings + terms.switches
    return is_among(slot, terms.setting_slots) or is_among(offer.name, names)


def is_army_setting(node: Node) -> bool:
    """What players take for a setting, picked or on offer. Its options may have a price."""
    if node.kind != "upgrade" or not node.parent or node.parent.role is not DETACHMENT:
        return False
    if not offers_setting(node.entry):
        return False
    if _is_named_a_setting(node.entry, node.tree.game.terms):
        return True
    points = node.tree.points_type
    options = node.menu.plain_leaves
    if any(o.kind != "upgrade" or o.costs.get(points) for o in options):
        return False
    return points not in node.offer.effects and not (wound_lines(node) or has_vehicle_line(node))


def is_switch(setting: Node) -> bool:
    """One that only changes what is shown or allowed, and that no army has to choose."""
    return is_among(setting.offer.name, setting.tree.game.terms.switches)


def is_army_wide(item: Node) -> bool:
    """It has no models to count. A free upgrade with wounds is a model."""
    return item.role is not DETACHMENT and is_setting(item) and not wound_lines(item)
