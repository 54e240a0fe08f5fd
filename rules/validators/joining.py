"""Which units join which: characters, and the Solitary and Attached traits."""

from collections.abc import Iterator

from rules.army.model import JOINS
from rules.catalogue.army_rules import JoiningRule
from rules.tree.nodes import PICK, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.words import listing


def can_join(rule: JoiningRule, unit: Node) -> bool:
    return unit.has_trait(rule.character) or unit.has_trait(rule.attached)


def is_rank_and_file(rule: JoiningRule, unit: Node) -> bool:
    is_unit = unit.role is PICK and unit.unit is unit and unit.known
    return is_unit and not (can_join(rule, unit) or unit.has_trait(rule.solitary))


def _is_both(rule: JoiningRule, unit: Node) -> bool:
    return unit.has_trait(rule.solitary) and unit.has_trait(rule.attached)


def _sources(rule: JoiningRule, unit: Node) -> str:
    """The options that make a unit Solitary or Attached."""
    options = (
        o for o in unit.descendants() if rule.solitary in o.traits or rule.attached in o.traits
    )
    return listing((option.title for option in options), "or") or "the unit"


def fault(rule: JoiningRule, joiner: Node, host: Node) -> tuple[str, str] | None:
    """The problem code and the reason, if the one cannot join the other."""
    solitary = joiner.offer.book.trait_name(rule.solitary)
    if joiner is host:
        return "unavailable", f"{joiner.title} cannot join itself."
    if joiner.role is PICK and joiner.has_trait(rule.solitary):
        return "solitary-joined", f"{joiner.title} is {solitary}, so it cannot join {host.title}."
    if host.role is PICK and host.has_trait(rule.solitary):
        return "solitary-joined", f"{host.title} is {solitary}, so {joiner.title} cannot join it."
    if joiner.role is not PICK or not can_join(rule, joiner):
        return "unavailable", f"{joiner.title} is not a character, so it cannot join {host.title}."
    if not is_rank_and_file(rule, host):
        reason = f"{host.title} is not a rank-and-file unit, so {joiner.title} cannot join it."
        return "unavailable", reason
    return None


def check(rule: JoiningRule, report: Report) -> Iterator[Problem]:
    book = report.tree.book
    solitary, attached = book.trait_name(rule.solitary), book.trait_name(rule.attached)
    has_ranks = any(is_rank_and_file(rule, unit) for unit in report.units)
    for unit in report.units:
        if _is_both(rule, unit):
            message = (
                f"{unit.title} is both {solitary} and {attached}, so it cannot deploy and is a "
                f"casualty. Drop {_sources(rule, unit)}."
            )
            yield Problem("solitary-attached", message, (unit,), rule=rule.id, cause=rule)
        elif not has_ranks and unit.has_trait(rule.attached):
            message = (
                f"{unit.title} is {attached} and must deploy inside a rank-and-file unit, "
                "but the army has none. Add one."
            )
            yield Problem("attached-no-unit", message, (unit,), rule=rule.id, cause=rule)
    for joiner, host in report.related(JOINS):
        if (joiner.role is PICK and _is_both(rule, joiner)) or not (joiner.known and host.known):
            continue
        if found := fault(rule, joiner, host):
            code, reason = found
            blamed = (joiner,) if _is_both(rule, host) else (joiner, host)
            yield Problem(code, f"{reason} Undo the join.", blamed, rule=rule.id, cause=rule)


def why_barred(rule: JoiningRule, candidate: Node) -> str:
    traits = (rule.solitary, rule.attached)
    gained = [trait in candidate.traits for trait in traits]
    held = [candidate.unit.has_trait(trait) for trait in traits]
    if any(gained) and not all(held) and all(g or h for g, h in zip(gained, held, strict=True)):
        solitary, attached = map(candidate.offer.book.trait_name, traits)
        return (
            f"{candidate.unit.title} would be both {solitary} and {attached}, and could not deploy."
        )
    return ""
