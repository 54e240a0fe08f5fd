"""Ties that no rule covers: loose ends, pairings that no game allows, and unchecked ones."""

from collections.abc import Callable, Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.army_rules import CapacityRule, JoiningRule, TransportRule
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.profiles import readings
from rules.tree.report import Report
from rules.tree.settings import is_setting
from rules.tree.terms import is_character, is_vehicle, wound_lines
from rules.tree.ties import is_join
from rules.validators.leading.checks import Leading
from rules.words import suggestion

_VERBS = {JOINS: "joins", CARRIED_BY: "is carried by"}
# Each loose end is compared with this many refs at most, or a long list would take minutes.
_MAX_REFS_TRIED = 200


def has_rule(report: Report, *kinds: type) -> bool:
    return any(isinstance(rule, kinds) for rule in report.rules)


def impossible(kind: str, source: Node, target: Node) -> str:
    """Why no game allows this pairing, if that is so."""
    if source is target:
        return f"{source.title} {_VERBS[kind]} itself."
    if kind == CARRIED_BY:
        if _is_creature(target) or _is_setting(source) or _is_setting(target):
            return f"{target.title} is not a transport for {source.title}."
        return ""
    if DETACHMENT in (source.role, target.role) or _is_setting(source) or _is_setting(target):
        return f"{source.title} cannot join {target.title}: only units join each other."
    if not is_character(source) and _is_all_vehicles(source):
        return f"{source.title} cannot join {target.title}: it is a vehicle, and no character."
    return ""


def _once(test: Callable[[Node], bool]) -> Callable[[Node], bool]:
    """A page asks these of every pair of units."""

    def remembered(node: Node) -> bool:
        memo, question = node.tree.memo, (test, node)
        if question not in memo:
            memo[question] = test(node)
        return bool(memo[question])

    return remembered


@_once
def _is_setting(node: Node) -> bool:
    return node.role is not DETACHMENT and is_setting(node) and not wound_lines(node)


@_once
def _is_all_vehicles(unit: Node) -> bool:
    """A squad may have bought its transport as an option, and is still a squad."""
    parts = [unit, *unit.descendants()]
    return is_vehicle(unit) or (any(map(is_vehicle, parts)) and not any(map(wound_lines, parts)))


@_once
def _is_creature(unit: Node) -> bool:
    """It has wounds, and nothing about it suggests room for passengers."""
    parts = [unit, *unit.descendants()]
    if any(map(is_vehicle, parts)) or not any(map(wound_lines, parts)):
        return False
    texts = [unit.offer.book.trait_name(trait) for part in parts for trait in part.traits]
    for line in (line for part in parts for line in readings(part) if not line.hidden):
        texts += (line.name, line.type_name, *(stat.name for stat in line.stats))
    card = " ".join([*texts, *(part.offer.name for part in parts)]).casefold()
    return not any(word.casefold() in card for word in unit.tree.game.terms.transports)


def check(report: Report, leading: Leading) -> Iterator[Problem]:
    nodes = report.tree.by_ref
    refs = [item.ref for item in report.items[:_MAX_REFS_TRIED]] if report.army.relations else []
    pairs = {(tie.kind, tie.source, tie.target) for tie in report.army.relations}
    present = (tie for tie in report.army.relations if tie.source in nodes)
    for tie in sorted(present, key=lambda tie: nodes[tie.source].order):
        source, target = nodes[tie.source], nodes.get(tie.target)
        kind = JOINS if is_join(source, tie.kind) else tie.kind
        verb = _VERBS.get(kind, "is tied to")
        if target is None:
            hint = suggestion(tie.target, (ref for ref in refs if ref != source.ref))
            message = f"{source.title} {verb} “{tie.target}”, but nothing has that ref.{hint}"
            yield Problem("unknown-name", message, (source,))
        elif kind in _VERBS and not _is_ruled(report, leading, kind, source, target):
            reason = impossible(kind, source, target)
            if not reason and (tie.kind, tie.target, tie.source) in pairs:
                reason = f"{source.title} {verb} {target.title}, and the other way round."
            ends = tuple(dict.fromkeys((source, target)))
            if reason:
                is_load = kind == CARRIED_BY and source is not target
                code = "transport-invalid" if is_load else "unavailable"
                yield Problem(code, f"{reason} Pair it with another unit, or none.", ends)
            else:
                message = (
                    f"{source.title} {verb} {target.title}. The data does not say whether it may, "
                    "so this is unchecked."
                )
                yield Problem("unchecked-rule", message, ends, "warning")


def _is_ruled(report: Report, leading: Leading, kind: str, source: Node, target: Node) -> bool:
    if kind == JOINS:
        return has_rule(report, JoiningRule) or leading.covers(source.unit)
    by_text = has_rule(report, CapacityRule) and source is not target
    return by_text or has_rule(report, TransportRule)
