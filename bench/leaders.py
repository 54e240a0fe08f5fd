"""How many of a game's leaders and transports say what they do in words that we understand."""

from typing import NamedTuple

from rules.catalogue.army_rules import CapacityRule
from rules.catalogue.game import Game
from rules.editing.picking import add_pick, new_army
from rules.evaluation.evaluator import evaluate
from rules.tree.nodes import Node
from rules.tree.terms import is_among
from rules.validators.capacity.checks import capacity_of
from rules.validators.leading.checks import Leading
from rules.validators.leading.joiners import Joiner


class Survey(NamedTuple):
    """By each unit's name: what was not understood, or "" if all was."""

    leaders: dict[str, str]
    transports: dict[str, str]


def survey(game: Game) -> Survey:
    found, seen = Survey({}, {}), set()
    rule = next(rule for rule in game.rules.rules if isinstance(rule, CapacityRule))
    # A leader may name a unit that only another faction has.
    names: set[str] = set()
    unknown: dict[str, list[str]] = {}
    for head in game.factions:
        army = new_army(game, head.key, limit=2000)
        book, detachment = game.book(head.key), army.detachments[0].ref
        # The units that its leaders name may be in a file that is missing.
        if book.missing_files:
            continue
        for offer in book.units.leaves:
            if offer.id in seen:
                continue
            seen.add(offer.id)
            report = evaluate(add_pick(army, game, detachment, offer.key).army, game)
            unit = report.units[-1]
            if (joiner := Leading(report).joiner(unit)).can_join:
                unknown[f"{unit.name} ({offer.id})"] = _unknown(joiner, unit)
            if capacity := capacity_of(rule, unit):
                found.transports[f"{unit.name} ({offer.id})"] = "" if capacity.is_read else "unread"
    for head in game.factions:
        known = game.book(head.key).keywords
        names |= {item for items in unknown.values() for item in items if known.meaning(item)}
    found.leaders.update((k, ", ".join(sorted({*items} - names))) for k, items in unknown.items())
    return found


def _unknown(joiner: Joiner, unit: Node) -> list[str]:
    if joiner.is_unread:
        return ["(the whole text)"]
    hosts = joiner.granted if joiner.associations else joiner.listed + joiner.granted
    lists = [phrases for one in hosts for phrases in (one.units, one.led_by)]
    lists += (company.leaders for says in joiner.says for company in says.company)
    unknown = (item for phrases in lists for item in phrases.unknown(unit.offer.book.keywords))
    return [item for item in unknown if not is_among(item, [joiner.role])]
