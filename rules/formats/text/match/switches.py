"""Options that a text may leave unsaid, though they change what else the list may have."""

from collections.abc import Iterable, Iterator

from rules.catalogue.book import Book
from rules.catalogue.logic import Condition
from rules.catalogue.offers import EntryOffer
from rules.editing.working_tree import WorkingTree, held
from rules.formats.text.match.option_paths import Path
from rules.tree import fields
from rules.tree.nodes import Node
from rules.tree.settings import offers_setting


def asked_ids(conditions: Iterable[Condition]) -> Iterator[str]:
    for condition in conditions:
        yield condition.of
        yield from asked_ids((*condition.conditions, *condition.where))


def _ids_asked_by(offer: EntryOffer) -> set[str]:
    effects = (effect for own in offer.effects.values() for effect in own)
    return {some_id for effect in effects for some_id in asked_ids(effect.conditions)}


def switches_of(unit: EntryOffer) -> list[EntryOffer]:
    """Its options of which it has one or none, and that its price or its limits depend on."""
    menu = unit.menu
    parts = {unit, *menu.items, *menu.plain_leaves}
    asked = {some_id for part in parts for some_id in _ids_asked_by(part)}
    return [
        offer
        for offer in menu.plain_leaves
        if offer.kind == "upgrade" and offer.written_range == (0, 1) and not offer.groups
        if offer.id in asked or offer.own_key in asked
    ]


def is_display_setting(offer: EntryOffer) -> bool:
    """One whose options are all switches, rather than a choice among them."""
    options = offer.menu.plain_leaves
    is_choice = any(
        any(group.limits for group in option.groups)
        or any(part.info or part.entries for part in option.chain)
        for option in options
    )
    return offers_setting(offer) and bool(options) and not is_choice and not offer.menu.deferred


def reveal_units(working: WorkingTree, detachment: Node) -> None:
    """Switch on the free settings without which units of this detachment are hidden."""
    units = [
        unit
        for part in (detachment, *detachment.all_detachments())
        for unit in part.children
        if unit.known
    ]
    kinds = {(unit.parent, unit.offer): unit for unit in units if not offers_setting(unit.entry)}
    hidden = {unit for unit in kinds.values() if fields.is_hidden(unit)}
    # Twice over, as a unit may need two of them.
    for path in _display_switches(detachment.offer.book) * 2 if hidden else ():
        if not (hidden and (first := _switch_on(working, detachment, path))):
            continue
        working.tree.settle_traits()
        still = {unit for unit in kinds.values() if fields.is_hidden(unit)}
        if still < hidden:
            hidden = still
        else:
            working.tree.remove(first)


def _display_switches(book: Book) -> list[Path]:
    """A choice that the army must make is the player's, and is no switch."""
    settings = list(filter(offers_setting, book.units.leaves))
    paths: list[Path] = [(s, option) for s in settings for option in s.menu.plain_leaves]
    paths += [(setting,) for setting in settings if not setting.menu.items]
    return [
        path
        for path in paths
        if not any(path[-1].costs.values()) and not any(g.minimums for g in path[-1].groups)
    ]


def _switch_on(working: WorkingTree, detachment: Node, path: Path) -> Node | None:
    """The first pick that it took. None if it cannot be had."""
    parent, first = detachment, None
    for step in path:
        there = held(parent, step)
        if there and step is not path[-1]:
            parent = there[0]
        elif not there and not fields.is_hidden(working.tree.absent(parent, step)):
            parent = working.add(parent, step, 1)
            first = first or parent
        else:
            if first:
                working.tree.remove(first)
            return None
    return first
