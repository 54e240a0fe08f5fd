"""Detachments of another faction than the list's own."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from rules.army.model import ArmyDetachment
from rules.catalogue.army_rules import AllyRule
from rules.numbers import Number, pretty
from rules.tree import wording
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.words import listing, suggestion

_SHARE_NAMES = {Fraction(1, 2): "half", Fraction(1, 3): "a third", Fraction(1, 4): "a quarter"}


def is_ally(rule: AllyRule, report: Report, detachment: Node) -> bool:
    foreign = detachment.faction != report.army.faction
    return foreign and report.game.is_among(detachment.faction, rule.allies)


def find_allies(rule: AllyRule, report: Report) -> list[Node]:
    return [detachment for detachment in report.detachments if is_ally(rule, report, detachment)]


def chosen_trait(detachment: Node) -> str:
    return detachment.part.trait if isinstance(detachment.part, ArmyDetachment) else ""


def spent(allies: list[Node]) -> Number:
    counted = set(allies)
    return sum(detachment.points for detachment in allies if detachment.parent not in counted)


def allowance(rule: AllyRule, report: Report, extra: Number = 0) -> tuple[Fraction, str]:
    """The most that allies may cost, and how that comes about, once `extra` more is spent."""
    agreed = rule.base == "limit" and report.limit is not None
    size = report.limit if agreed and report.limit is not None else report.points + extra
    share = Fraction(rule.share)
    base = wording.base_phrase(report.tree, report.tree.points_type, size, agreed)
    return share * Fraction(size), f"{_SHARE_NAMES.get(share, share)} of {base}"


def _host_fault(rule: AllyRule, report: Report, faction_name: str) -> str:
    if report.game.is_among(report.army.faction, rule.hosts):
        return ""
    heads = report.game.factions
    hosts = rule.host_title or listing(
        (head.name for head in heads if report.game.is_among(head.key, rule.hosts)), "or"
    )
    own = report.tree.book.faction.name
    return f"Only {hosts} may take {faction_name} allies, and this army is {own}."


def _names(detachments: list[Node]) -> str:
    return listing(detachment.title for detachment in detachments)


def check(rule: AllyRule, report: Report) -> Iterator[Problem]:
    allies = find_allies(rule, report)
    if not allies:
        return
    if fault := _host_fault(rule, report, allies[0].offer.book.faction.name):
        yield Problem(
            "ally-host", f"{fault} Remove {_names(allies)}.", tuple(allies), gap=len(allies)
        )
    if barred := [detachment for detachment in allies if detachment.has_trait(rule.barred)]:
        them = "it" if len(barred) == 1 else "them"
        message = f"{_names(barred)} cannot be taken as allies. Remove {them}."
        yield Problem("ally-barred", message, tuple(barred), gap=len(barred))
    if rule.trait_title:
        yield from _check_same_trait(
            rule, [detachment for detachment in allies if detachment.known]
        )
    if rule.share:
        total = spent(allies)
        exact, origin = allowance(rule, report)
        if total > exact:
            most = wording.usable(exact, total, True)
            excess = Fraction(total) - Fraction(most)
            yield Problem(
                "ally-share",
                f"Allies cost {wording.cost(report.tree, report.tree.points_type, total)}, "
                f"{pretty(excess)} over the {pretty(most)} allowed ({origin}). "
                f"Drop or trim {listing(dict.fromkeys(ally.title for ally in allies), 'or')}.",
                tuple(allies),
                gap=Fraction(total) - exact,
                cause=rule,
            )


def _check_same_trait(rule: AllyRule, allies: list[Node]) -> Iterator[Problem]:
    if missing := [detachment for detachment in allies if not chosen_trait(detachment)]:
        message = f"Every ally needs a {rule.trait_title}. Choose one for {_names(missing)}."
        yield Problem("ally-trait-missing", message, tuple(missing), gap=len(missing))
    by_trait: dict[str, list[Node]] = {}
    for detachment in allies:
        book = detachment.offer.book
        if chosen_trait(detachment) in book.faction.detachment_traits:
            by_trait.setdefault(book.trait_name(chosen_trait(detachment)), []).append(detachment)
    if len(by_trait) > 1:
        mix = "; ".join(
            f"{name} for {_names(detachments)}" for name, detachments in by_trait.items()
        )
        yield Problem(
            "ally-trait-mixed",
            f"All allies need the same {rule.trait_title}, and these have {len(by_trait)}: {mix}. "
            "Give them all one.",
            tuple(sorted(chain(*by_trait.values()), key=lambda detachment: detachment.order)),
            gap=sum(sorted(map(len, by_trait.values()))[:-1]),
        )


def stranger_fault(report: Report, detachment: Node) -> str:
    """In a game with ally rules, why a detachment that none of them covers is not allowed."""
    rules = [rule for rule in report.game.rules.rules if isinstance(rule, AllyRule)]
    if not rules or detachment.faction == report.army.faction:
        return ""
    if any(is_ally(rule, report, detachment) for rule in rules if rule in report.rules):
        return ""
    return f"{detachment.offer.book.faction.name} detachments cannot be allies."


def check_strangers(report: Report) -> Iterator[Problem]:
    for detachment in report.detachments:
        if fault := stranger_fault(report, detachment):
            yield Problem(
                "unavailable", f"{fault} Remove {detachment.title}.", (detachment,), rule=fault
            )


def check_traits(report: Report) -> Iterator[Problem]:
    """A detachment's trait must be one that its faction offers."""
    for detachment in report.detachments:
        book, trait = detachment.offer.book, chosen_trait(detachment)
        if not trait or trait in book.faction.detachment_traits:
            continue
        if book.faction.detachment_traits or not report.game.has_detachment_trait(trait):
            hint = suggestion(trait, map(book.trait_name, book.faction.detachment_traits))
            message = f"{detachment.title} has no trait called “{trait}” to choose.{hint}"
            yield Problem("unknown-name", message, (detachment,))
        else:
            message = (
                f"{book.faction.name} detachments take no trait. "
                f"Remove {book.trait_name(trait)} from {detachment.title}."
            )
            yield Problem("unavailable", message, (detachment,))


def why_barred(rule: AllyRule, report: Report, candidate: Node, price: Number) -> str:
    """Why a detachment, or an upgrade in one, would break the rule."""
    if not is_ally(rule, report, candidate.detachment):
        return ""
    if candidate.detachment is candidate:
        if fault := _host_fault(rule, report, candidate.offer.book.faction.name):
            return fault
        if rule.barred in candidate.traits:
            return f"{candidate.name} cannot be taken as allies."
    if rule.share and price > 0:
        total = spent(find_allies(rule, report)) + price
        exact, origin = allowance(rule, report, price)
        if total > exact:
            most = pretty(wording.usable(exact, total, True))
            return f"Allies would cost more than the {most} allowed ({origin})."
    return ""
