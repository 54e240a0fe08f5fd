"""The odds of a set of reserves, alone and together."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm, prod
from typing import Any

from rules.caching import cached_property
from rules.catalogue.army_rules import PossessionRule, ReserveRule, Trigger
from rules.errors import InputError
from rules.numbers import Number, plain, tidy
from rules.odds.arrival import Rollers, Table, Triggers, chance_in, group_rollers
from rules.odds.chances import exact
from rules.odds.past import Past, Settled
from rules.odds.possession import Possessors
from rules.odds.totals import Sum
from rules.tree.report import json_number
from rules.words import counted, listing

MAX_TURNS = 30
MAX_RESERVES = 300
# Over all turns, both for the sums and for turning their weights into fractions.
_MAX_POINTS_STEPS = 50_000_000
_TOO_MANY_TOTALS = (
    "These reserves can add up to too many different totals to give the exact chance of each."
    " Ask for fewer turns."
)

ArrivalRule = ReserveRule | PossessionRule
# Reserves that depend on each other, with their places in the list.
_Group = tuple[list[int], Rollers | Possessors | Settled]


@dataclass(frozen=True, kw_only=True)
class Host:
    """A model that a possessing unit can take the place of."""

    # Its ref, with #2, #3... after it for further models of the same pick.
    id: str
    ref: str
    name: str
    # What a page calls it: the player's name for it, else the data's.
    title: str
    points: Number
    # The unit that it is part of, unless it is that unit.
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Reserve:
    """One roll, or one unit that possesses, and all that it brings."""

    # The ref of the one that rolls, with #2, #3... after it for further units of the same pick.
    id: str
    refs: tuple[str, ...]
    names: tuple[str, ...]
    # What a page calls the one that rolls, and those that it carries.
    title: str
    cargo: tuple[str, ...] = ()
    points: Number
    rule: ArrivalRule
    # The rule's triggers that change this one's roll.
    triggers: tuple[Trigger, ...] = ()
    # Whom it can possess, in rolling order.
    hosts: tuple[Host, ...] = ()

    @property
    def table(self) -> Table:
        if isinstance(self.rule, PossessionRule):
            return Table(self.rule.first_turn, (self.rule.roll,))
        # A trigger that reaches a reserve through two of its traits still counts once.
        bonuses = {trigger.name: trigger.bonus for trigger in self.triggers}
        return Table(self.rule.first_turn, self.rule.rolls, tuple(bonuses.items()))

    def needed(self, turn: int, held: Collection[str] = ()) -> int | None:
        """The face that it needs when the triggers named in `held` hold. None without a roll."""
        table = self.table
        roll = table.needed(turn)
        return None if roll is None else roll - sum(b for name, b in table.bonuses if name in held)

    def has_arrived(self, past: Past) -> bool:
        members = self.refs if isinstance(self.rule, ReserveRule) else ()
        return any(key in past.arrived for key in (self.id, *members))


@dataclass(frozen=True, kw_only=True)
class Arrival(Reserve):
    # The chance that it has arrived by each turn from turn 1.
    by_turn: tuple[Fraction, ...]
    # The roll needed in each turn, before triggers. None in a turn without a roll.
    needs: tuple[int | None, ...]
    # A sentence, when it can never arrive or may be left without a host.
    caveat: str = ""


@dataclass(frozen=True, kw_only=True)
class HostRisk(Host):
    lost_by_turn: tuple[Fraction, ...]


@dataclass(frozen=True, kw_only=True)
class TriggerSetting:
    name: str
    text: str
    # The chance that it holds, in each turn from turn 1.
    chances: tuple[Fraction, ...]


@dataclass(frozen=True, kw_only=True)
class Odds:
    turns: int
    arrivals: tuple[Arrival, ...]
    all_by_turn: tuple[Fraction, ...]
    hosts: tuple[HostRisk, ...]
    # The triggers that change a roll in this list.
    triggers: tuple[TriggerSetting, ...]
    # The rules that the odds rest on. Each has its readings and its unverified mark.
    rules: tuple[ArrivalRule, ...]
    groups: Sequence[_Group] = field(repr=False, compare=False)
    # The hosts that each group of units that possess has left.
    lines: Mapping[Possessors, Sequence[Host]] = field(repr=False, compare=False)

    @cached_property
    def points_by_turn(self) -> tuple[dict[Number, Fraction], ...]:
        """For each turn, the chance of each total of points that can have arrived, lowest first.

        It costs far more than the rest, so it is worked out on first use, and may be refused.
        """
        scale = lcm(*(Fraction(arrival.points).denominator for arrival in self.arrivals))
        values = [int(Fraction(arrival.points) * scale) for arrival in self.arrivals]
        sums = [
            Sum([group.points([values[n] for n in ns], turn) for ns, group in self.groups])
            for turn in range(1, self.turns + 1)
        ]
        if sum(total.work(as_fractions=True) for total in sums) > _MAX_POINTS_STEPS:
            raise InputError(_TOO_MANY_TOTALS)
        return tuple({_unscaled(n, scale): c for n, c in total.chances().items()} for total in sums)

    def mean_arrived(self, turn: int) -> Fraction:
        """The points that have arrived by this turn, on average."""
        return sum((Fraction(a.points) * a.by_turn[turn - 1] for a in self.arrivals), Fraction(0))

    def mean_lost(self, turn: int) -> Fraction:
        """The points of the hosts that have been possessed by this turn, on average."""
        return sum((Fraction(h.points) * h.lost_by_turn[turn - 1] for h in self.hosts), Fraction(0))

    def chance_of(self, ids: Collection[str], turn: int, any_one: bool = False) -> Fraction:
        """The chance that all these arrivals, or any one of them, are there by this turn."""
        if not 1 <= turn <= self.turns:
            raise InputError(f"These odds cover turns 1 to {self.turns}, not turn {turn}.")
        if unknown := set(ids) - {arrival.id for arrival in self.arrivals}:
            raise InputError(f"Nothing in reserve has the id “{min(unknown)}”.")
        chance = Fraction(1)
        for places, group in self.groups:
            members = [m for m, n in enumerate(places) if self.arrivals[n].id in ids]
            chance *= group.none_of(members, turn) if any_one else group.all_of(members, turn)
        return 1 - chance if any_one else chance

    def as_json(self) -> dict[str, Any]:
        """What `armybuilder odds --json` prints."""
        return {
            "arrivals": [
                {
                    "refs": list(arrival.refs),
                    "names": list(arrival.names),
                    "points": json_number(arrival.points),
                    "by_turn": list(map(exact, arrival.by_turn)),
                }
                for arrival in self.arrivals
            ],
            "all_by_turn": list(map(exact, self.all_by_turn)),
            "points_by_turn": [
                {plain(points): exact(chance) for points, chance in chances.items()}
                for chances in self.points_by_turn
            ],
            "hosts": [
                {
                    "ref": host.ref,
                    "name": host.name,
                    "points": json_number(host.points),
                    "lost_by_turn": list(map(exact, host.lost_by_turn)),
                }
                for host in self.hosts
            ],
        }


def forecast(
    reserves: Sequence[Reserve], turns: int, triggers: Triggers, past: Past | None = None
) -> Odds:
    """The odds of `reserves`, which are in list order. A trigger that is not given never holds."""
    if not 1 <= turns <= MAX_TURNS:
        raise InputError(f"Odds are worked out for 1 to {MAX_TURNS} turns, not {turns}.")
    if len(reserves) > MAX_RESERVES:
        raise InputError(
            f"Exact odds are worked out for at most {MAX_RESERVES} reserves,"
            f" and this list has {len(reserves):,}."
        )
    each_turn = range(1, turns + 1)
    past = past or Past()
    if past.turn < 1:
        raise InputError(f"A game starts in turn 1, not in turn {past.turn}.")
    tables = [reserve.table.from_turn(past.turn) for reserve in reserves]
    here = [n for n, reserve in enumerate(reserves) if reserve.has_arrived(past)]
    rolling = [
        n for n, r in enumerate(reserves) if isinstance(r.rule, ReserveRule) and n not in here
    ]
    groups: list[_Group] = [
        ([rolling[n] for n in places], rollers)
        for places, rollers in group_rollers([tables[n] for n in rolling], triggers, turns)
    ]
    caveats = {n: _out_of_reach(tables[n], triggers) for n in rolling}
    risks: list[HostRisk] = []
    lines: dict[Possessors, Sequence[Host]] = {}
    if here:
        groups.append((here, Settled()))
    for (line, roll), rivals in _rivals(reserves).items():
        places = [n for n in rivals if n not in here]
        hosts = [host for host in line if host.id not in past.lost_hosts]
        possessors = Possessors([tables[n].first_turn for n in places], len(hosts), roll, turns)
        groups.append((places, possessors))
        lines[possessors] = hosts
        caveats |= dict.fromkeys(places, _short_of_hosts(len(places), len(hosts)))
        lost = zip(*(possessors.lost(turn) for turn in each_turn), strict=True)
        left, gone = dict(zip(hosts, lost, strict=True)), (Fraction(1),) * turns
        risks += (HostRisk(**vars(host), lost_by_turn=left.get(host, gone)) for host in line)

    arrivals = {
        n: Arrival(
            **vars(reserves[n]),
            by_turn=tuple(group.arrived(member, turn) for turn in each_turn),
            needs=tuple(map(tables[n].needed, each_turn)),
            caveat=caveats.get(n, ""),
        )
        for places, group in groups
        for member, n in enumerate(places)
    }
    return Odds(
        turns=turns,
        arrivals=tuple(arrivals[n] for n in sorted(arrivals)),
        all_by_turn=tuple(
            prod((group.all_of(range(len(ns)), turn) for ns, group in groups), start=Fraction(1))
            for turn in each_turn
        ),
        hosts=tuple(risks),
        triggers=_settings(reserves, triggers, each_turn),
        rules=tuple(dict.fromkeys(reserve.rule for reserve in reserves)),
        groups=groups,
        lines=lines,
    )


def _rivals(reserves: Sequence[Reserve]) -> dict[tuple[tuple[Host, ...], int], list[int]]:
    """The places of the units that possess, by the hosts and the roll that they share."""
    rivals: defaultdict[tuple[tuple[Host, ...], int], list[int]] = defaultdict(list)
    for n, reserve in enumerate(reserves):
        if isinstance(reserve.rule, PossessionRule):
            rivals[reserve.hosts, reserve.rule.roll].append(n)
    claims: dict[str, ArrivalRule] = {}
    for (hosts, _), places in rivals.items():
        rule = reserves[places[0]].rule
        if other := next((claims[host.ref] for host in hosts if host.ref in claims), None):
            raise InputError(
                f"The rules {listing([other.name, rule.name])} share a host, but differ in their"
                " roll or their other hosts. Exact odds cannot be worked out for that."
            )
        claims |= {host.ref: rule for host in hosts}
    return rivals


def _out_of_reach(table: Table, triggers: Triggers) -> str:
    if table.can_succeed(triggers):
        return ""
    unless = ", as the triggers are set" if table.bonuses else ""
    return f"It can never arrive: the roll that it needs is more than a D6 can give{unless}."


def _short_of_hosts(units: int, hosts: int) -> str:
    if not hosts:
        return "It can never arrive: the list has no model that it can possess."
    if hosts < units:
        return f"It may never arrive: {units} units compete for {counted(hosts, 'host')}."
    return ""


def _settings(
    reserves: Sequence[Reserve], triggers: Triggers, each_turn: range
) -> tuple[TriggerSetting, ...]:
    used = {trigger for reserve in reserves for trigger in reserve.triggers}
    # In the rules' order, so that a page's switches stay put as the list changes.
    texts = {
        trigger.name: trigger.text
        for reserve in reserves
        if isinstance(reserve.rule, ReserveRule)
        for trigger in reserve.rule.triggers
        if trigger in used
    }
    return tuple(
        TriggerSetting(
            name=name,
            text=text,
            chances=tuple(chance_in(turn, triggers.get(name, ())) for turn in each_turn),
        )
        for name, text in texts.items()
    )


def _unscaled(total: int, scale: int) -> Number:
    return total if scale == 1 else tidy(Fraction(total, scale))
