"""Army-wide settings, which data lists among the units, as free upgrades with no models."""

from rules.catalogue.offers import EntryOffer
from rules.tree.nodes import Node


def offers_setting(offer: EntryOffer) -> bool:
    free = not offer.costs.get(offer.book.points_type.id)
    return offer.kind == "upgrade" and free and not offer.menu.models


def is_setting(unit: Node) -> bool:
    """One whose options cost points or bring models counts as a unit."""
    if not unit.known or not offers_setting(unit.entry) or unit.points:
        return False
    return not any(node.kind == "model" for node in unit.descendants())
