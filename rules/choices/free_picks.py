"""What an army may take for nothing, such as a formation or an artefact, and has not taken."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.catalogue.offers import EntryOffer
from rules.choices.availability import barred_by_a_limit
from rules.choices.prices import price
from rules.tree import fields
from rules.tree.battle_size import size_rule
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting, is_switch, offers_setting
from rules.tree.terms import is_among, is_character
from rules.words import fold


class FreePick(NamedTuple):
    title: str
    # The setting or the first unit that can take it, and the groups or options to look in.
    holder: Node
    among: list[EntryOffer]

    def options(self) -> Iterator[Node]:
        return (node for node in open_options(self.holder, self.among) if _is_free(node))


def open_options(parent: Node, among: list[EntryOffer]) -> Iterator[Node]:
    """Those that are shown and not picked."""
    picked = {child.offer for child in parent.children}
    for offer in among:
        if offer.is_group:
            if not fields.is_hidden(parent.group(offer)):
                yield from open_options(parent, offer.items)
        elif offer not in picked and not fields.is_hidden(
            node := parent.tree.absent(parent, offer)
        ):
            yield node


def _is_free(option: Node) -> bool:
    return not (price(option) or barred_by_a_limit(option, 0))


def is_a_choice(setting: Node) -> bool:
    """Whether the army makes it for its own sake. The battle size follows from the limit."""
    rule = size_rule(setting.tree.book)
    return not (is_switch(setting) or (rule and is_among(setting.offer.name, [rule.setting])))


def other_settings(detachment: Node) -> list[Node]:
    """Those that it could take, and has not."""
    present = {unit.offer for unit in detachment.children}
    offers = (o for o in detachment.menu.leaves if o.kind == "upgrade" and o not in present)
    nodes = (detachment.tree.absent(detachment, o) for o in offers if offers_setting(o))
    offered = (node for node in nodes if is_offered(detachment, node.primary))
    return [node for node in offered if not fields.is_hidden(node) and is_army_setting(node)]


def _groups_named(offers: list[EntryOffer], word: str) -> Iterator[EntryOffer]:
    for group in (offer for offer in offers if offer.is_group):
        if word in fold(group.name):
            yield group
        elif "items" in vars(group):  # a deferred group is not opened just to look
            yield from _groups_named(group.items, word)


def _enhancements(report: Report, word: str) -> Iterator[FreePick]:
    characters = [unit for unit in report.units if unit.known and is_character(unit)]
    taken = (group for unit in characters for pick in unit.children for group in pick.offer.groups)
    if any(word in fold(group.name) for group in taken):
        return
    points = report.tree.points_type
    for unit in characters:
        for group in _groups_named(unit.menu.items, word):
            if not fields.is_hidden(unit.group(group)):
                free = [leaf for leaf in group.leaves if not leaf.costs.get(points)]
                yield FreePick(group.name, unit, free)


def unused_free_picks(report: Report) -> list[FreePick]:
    """A choice that the list must make is a problem, and is not among these."""
    at_fault = {ref for finding in report.findings for ref in finding.refs}
    empty = (u for u in report.units if not u.children and u.ref not in at_fault)
    settings = (u for u in empty if is_army_setting(u) and is_a_choice(u))
    kinds = [iter([FreePick(setting.name, setting, setting.menu.items)]) for setting in settings]
    kinds += (_enhancements(report, fold(word)) for word in report.game.terms.enhancements)
    firsts = (next((pick for pick in kind if next(pick.options(), None)), None) for kind in kinds)
    return [pick for pick in firsts if pick]
