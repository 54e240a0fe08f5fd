"""Exact odds for the next few turns, given all that has happened, even part way through a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

import msgspec

from rules.catalogue.army_rules import PossessionRule
from rules.odds import Odds, Past
from rules.odds.arrival import Triggers, chance_in
from rules.odds.forecast import MAX_TURNS, Reserve, forecast
from rules.odds.reserves import read_triggers
from rules.odds.vanishing import leaves
from rules.tracker.agenda import due
from rules.tracker.setup import Ally, Squad
from rules.tracker.state import State

TURNS_AHEAD = 4
_NO_HOST = "No host is left, so it can never arrive."

Chances = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Outlook:
    """Each chance is by the end of one of `turns`. What is already settled is left out."""

    turns: range
    # By the id of a reserve, the id of a host, and the ref of an ally.
    arrived: dict[str, Chances]
    possessed: dict[str, Chances]
    vanished: dict[str, Chances]
    all_arrived: Chances
    # Why a reserve may never arrive, by its id.
    caveats: dict[str, str]


def outlook(state: State) -> Outlook:
    first = state.turn if any(not check.optional for check in due(state)) else state.turn + 1
    turns = range(first, min(first + TURNS_AHEAD, MAX_TURNS + 1))
    odds = _arrivals(state, turns.stop - 1)
    by_turn = {arrival.id: arrival.by_turn for arrival in odds.arrivals}
    living = {host.id for reserve in state.waiting() for host in state.hosts_left(reserve)}
    allies = [ally for ally in state.setup.allies.values() if state.squads_left(ally)]
    return Outlook(
        turns=turns,
        arrived={key: chances[first - 1 :] for key, chances in by_turn.items()},
        possessed={h.id: h.lost_by_turn[first - 1 :] for h in odds.hosts if h.id in living},
        vanished={
            ally.unit.ref: tuple(
                _vanished(state, ally, by_turn.get(state.bringer(ally.unit), ()), turn)
                for turn in turns
            )
            for ally in allies
        },
        all_arrived=odds.all_by_turn[first - 1 :],
        caveats={
            arrival.id: _NO_HOST
            if arrival.hosts and not state.hosts_left(arrival)
            else arrival.caveat
            for arrival in odds.arrivals
            if arrival.caveat
        },
    )


def _arrivals(state: State, turns: int) -> Odds:
    waiting = [replace(r, hosts=tuple(state.in_rolling_order(r.hosts))) for r in state.waiting()]
    living = {host.id for reserve in waiting for host in state.hosts_left(reserve)}
    past = Past(turn=state.turn, lost_hosts=state.setup.hosts.keys() - living)
    reserves = [_from_turn(r, state.turn + 1) if state.has_rolled(r) else r for r in waiting]
    return forecast(reserves, turns, _triggers(state, turns), past)


def _from_turn(reserve: Reserve, turn: int) -> Reserve:
    table = reserve.table.from_turn(turn)
    rolls = {} if isinstance(reserve.rule, PossessionRule) else {"rolls": table.rolls}
    rule = msgspec.structs.replace(reserve.rule, first_turn=table.first_turn, **rolls)
    return replace(reserve, rule=rule)


def _triggers(state: State, turns: int) -> Triggers:
    """As ticked in this turn, and as the battle plan has them in the others."""
    return {
        name: [
            Fraction(name in state.held) if turn == state.turn else chance_in(turn, planned)
            for turn in range(1, turns + 2)
        ]
        for name, planned in read_triggers(state.setup.report, {}).items()
    }


def _vanished(state: State, ally: Ally, arrived: Sequence[Fraction], turn: int) -> Fraction:
    """`arrived` is its chance by each turn from turn 1, if it is still in reserve."""

    def gone(first_check: int) -> Fraction:
        checks = max(turn - first_check + 1, 0)
        stay = (_stays(state, ally, squad, checks) for squad in state.squads_left(ally))
        return 1 - prod(stay, start=Fraction(1))

    if (first := state.first_check(ally)) is not None:
        checked = f"vanish:{ally.unit.ref}" in state.made
        return gone(max(first, state.turn + checked))
    steps = zip((Fraction(0), *arrived), arrived[:turn], strict=False)
    comes = ((when, after - before) for when, (before, after) in enumerate(steps, 1))
    return sum((c * gone(when + ally.rule.delay) for when, c in comes if c), Fraction(0))


def _stays(state: State, ally: Ally, squad: Squad, checks: int) -> Fraction:
    moving = squad.key in state.drifting and f"move:{squad.key}" not in state.made
    return 1 - leaves(ally.rule, state.distance(squad), checks, moving=moving)
