"""Army-wide settings, which data gives as free units with options."""

import re

from rules.army.defaults import fill
from rules.army.draft import Draft
from rules.catalogue.book import Book
from rules.catalogue.offers import EntryOffer
from rules.evaluation.nodes import Node
from rules.formats.text.ledger import Route
from rules.formats.text.routes import is_shown
from rules.numbers import Number


def is_setting(offer: EntryOffer) -> bool:
    free = not offer.costs.get(offer.book.points_type.id)
    return offer.kind == "upgrade" and free and not offer.menu.models


def setting_routes(book: Book) -> list[Route]:
    settings = filter(is_setting, book.units.leaves)
    return [(setting, option) for setting in settings for option in setting.menu.leaves]


def size_battle(draft: Draft, force: Node, points: Number | None) -> None:
    """Where a setting must name the size of the battle, take the smallest that holds the list."""
    for node in force.children:
        if points and node.known and not node.children and is_setting(node.entry):
            sizes = [
                (int(size[1]), option)
                for option in node.menu.plain_leaves
                if (size := re.search(r"(?i)\b(\d{3,5}) ?(?:points?|pts)\b", option.name))
                if int(size[1]) >= points and is_shown(node, option)
                if any(group.minimums for group in option.groups)
            ]
            if sizes:
                fill(draft, draft.add(node, min(sizes, key=lambda size: size[0])[1], 1))
