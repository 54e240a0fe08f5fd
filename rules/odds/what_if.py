"""What a change would be worth: a trigger that holds, or one more host."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from rules.army.model import Army
from rules.catalogue.army_rules import PossessionRule
from rules.choices.availability import barred, hidden_reason
from rules.choices.options import Option, Options
from rules.choices.prices import price
from rules.editing.applying import apply, apply_all
from rules.editing.edits import AddUnit, SetOption
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number, tidy
from rules.odds.arrival import Triggers
from rules.odds.dice import ODDS_TIME
from rules.odds.forecast import Host, Reserve, forecast
from rules.odds.reserves import find_reserves
from rules.odds.starts import find_starts
from rules.tree.checks import is_offered
from rules.tree.report import Report

# Each try evaluates the whole list.
_MAX_TRIES = 12

# A way to add a host: about what it costs, and what makes the list with it.
_Way = tuple[Number, Callable[[], Army]]


@dataclass(frozen=True)
class TriggerValue:
    """The points that a trigger adds, on average, to those arrived by some turn."""

    as_set: Fraction
    if_always: Fraction


def trigger_worth(
    reserves: list[Reserve], triggers: Triggers, name: str, turn: int
) -> TriggerValue:
    """Against its never holding, with the other triggers as they are set."""
    helped = [reserve for reserve in reserves if any(t.name == name for t in reserve.triggers)]
    never, as_set, always = (
        forecast(helped, turn, {**triggers, name: chances}).mean_arrived(turn)
        for chances in ((), triggers.get(name, ()), (Fraction(1),))
    )
    return TriggerValue(as_set - never, always - never)


@dataclass(frozen=True)
class ExtraHost:
    host: Host
    # What it adds to the list, with its squad when that is new too.
    cost: Number
    in_new_unit: bool
    # How far over its limit it would leave the list.
    over: Number
    # The list with it. It rolls just before the first host that is dearer.
    report: Report

    @property
    def unit_name(self) -> str:
        """Without the number that tells like units apart."""
        return self.report.tree.by_ref[self.host.ref].unit.name


def hosts_of(reserves: list[Reserve]) -> list[Host]:
    """All that can be possessed, in rolling order."""
    lines = dict.fromkeys(reserve.hosts for reserve in reserves)
    return list({host.id: host for line in lines for host in line}.values())


def cheapest_extra_host(report: Report) -> ExtraHost | None:
    """The cheapest option or unit that adds a host, and breaks no rule but the points limit."""
    reserves = find_reserves(report)
    traits = {r.rule.host for r in reserves if isinstance(r.rule, PossessionRule)}
    hosts = hosts_of(reserves)
    known = {host.id for host in hosts}
    found: list[tuple[Number, Host, Report]] = []
    offers = sorted(
        (*_as_options(report, traits), *_as_units(report, traits)), key=lambda offer: offer[0]
    )
    for _, add in offers[:_MAX_TRIES]:
        ODDS_TIME.check()
        after = evaluate(add(), report.game)
        line = hosts_of(find_reserves(after))
        if len(line) > len(hosts) and not _faults(after) - _faults(report):
            new = next(host for host in line if host.id not in known)
            found.append((tidy(after.points - report.points), new, after))
    if not found:
        return None
    cost, new, after = min(found, key=lambda one: (one[0], one[1].points))
    order = [host.id for host in hosts]
    order.insert(
        next((n for n, h in enumerate(hosts) if h.points > new.points), len(hosts)), new.id
    )
    army = replace(after.army, battle_plan=replace(after.army.battle_plan, host_order=tuple(order)))
    in_new_unit = after.tree.by_ref[new.ref].unit.ref not in report.tree.by_ref
    return ExtraHost(
        new,
        cost,
        in_new_unit,
        (report.limit is not None and cost > 0 and report.points + cost > report.limit),
        evaluate(army, report.game),
    )


def _faults(report: Report) -> Counter[object]:
    errors = (finding for finding in report.findings if finding.severity == "error")
    return Counter((error.code, error.source) for error in errors if error.code != "over-limit")


def _as_options(report: Report, traits: set[str]) -> Iterator[_Way]:
    starts, options = find_starts(report), Options(report)
    for parent in report.tree.picks:
        offered = any(traits & offer.traits.keys() for offer in parent.menu.leaves)
        if not offered or not parent.known or starts.leader(parent):
            continue
        for option in _leaves(options.of(parent)):
            room = option.most is None or option.count < option.most
            if (
                room
                and traits & option.offer.traits.keys()
                and not (option.hidden or option.barred)
            ):
                edit = SetOption(parent.ref, option.offer.key, count=option.count + 1)
                yield option.points, partial(apply_all, report.army, report.game, [edit])


def _as_units(report: Report, traits: set[str]) -> Iterator[_Way]:
    """A character, or a new squad with its champion."""
    tree, starts = report.tree, find_starts(report)

    def add(detachment_ref: str, key: str, champion: str = "") -> Army:
        army, ref, _ = apply(report.army, report.game, AddUnit(detachment_ref, key))
        return apply_all(army, report.game, [SetOption(ref, champion, count=1)] if champion else [])

    for detachment in (
        detachment for detachment in report.detachments if not starts.leader(detachment)
    ):
        for offer in detachment.menu.leaves:
            champions = [part for part in offer.menu.leaves if traits & part.traits.keys()]
            if not champions and not traits & offer.traits.keys():
                continue
            unit = tree.absent(detachment, offer)
            points = price(unit)
            objection = hidden_reason(unit) or barred(report, unit, points)
            if objection or not is_offered(detachment, unit.primary):
                continue
            if traits & offer.traits.keys():
                yield points, partial(add, detachment.ref, offer.key)
            for champion in champions:
                more = price(tree.absent(unit, champion))
                yield points + more, partial(add, detachment.ref, offer.key, champion.key)


def _leaves(options: list[Option]) -> Iterator[Option]:
    for option in options:
        yield from _leaves(option.members) if option.members else [option]
