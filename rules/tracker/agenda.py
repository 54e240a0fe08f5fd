"""Which rolls this turn asks for, and in what order."""

from collections.abc import Iterator
from typing import Any

from rules.catalogue.army_rules import PossessionRule
from rules.odds.allies import length
from rules.odds.dice import SIDES
from rules.odds.forecast import Host, Reserve
from rules.tracker import checks
from rules.tracker.checks import Check
from rules.tracker.setup import Ally
from rules.tracker.state import State
from rules.words import fold, listing

FIRST_PHASE = "Start of the turn"
# The order within a phase.
_VANISHING, _ARRIVAL, _POSSESSION = range(3)


def due(state: State) -> list[Check]:
    """The rolls that can be made now. Making one can bring up more."""
    found = (*_vanishing(state), *_arrivals(state), *_possessions(state), *_placings(state))
    return in_order(state, [check for check in found if check.key not in state.made])


def agenda(state: State) -> list[Check]:
    """This turn's rolls, made or not."""
    return in_order(state, [*(made.check for made in state.made.values()), *due(state)])


def in_order(state: State, found: list[Check]) -> list[Check]:
    # A phase is only a name, so after the first they follow the order of the game's rules.
    named = (getattr(rule, "phase", "") for rule in state.setup.report.rules)
    phases = [fold(phase) for phase in (FIRST_PHASE, *named, *(check.phase for check in found))]
    return sorted(found, key=lambda check: (phases.index(fold(check.phase)), check.order))


def _about(state: State, reserve: Reserve, step: int, then: int = 0) -> dict[str, Any]:
    return {
        "title": state.setup.title(reserve.id),
        "phase": reserve.rule.phase or FIRST_PHASE,
        "order": (step, state.setup.places[reserve.id], then),
    }


def _arrivals(state: State) -> Iterator[Check]:
    for reserve in state.waiting():
        face = reserve.needed(state.turn, state.held)
        if face is None or isinstance(reserve.rule, PossessionRule) or state.has_rolled(reserve):
            continue
        yield arrival(state, reserve, face)


def arrival(state: State, reserve: Reserve, face: int) -> Check:
    needs = f"Needs {face}+"
    if not 1 < face <= SIDES:
        needs = "Arrives on any roll" if face <= 1 else f"Cannot arrive: it needs {face}"
    if helping := [name for name, _ in reserve.table.bonuses if name in state.held]:
        needs += f", with {listing(helping)}"
    if cargo := state.aboard(reserve.id):
        needs += f". Carries {listing(passenger.title for passenger in cargo)}"
    if carrier := state.setup.carriers.get(reserve.id):
        needs += f". Rolls alone, since {state.setup.title(carrier)} is lost"
    return checks.Arrival(
        key=f"arrive:{reserve.id}",
        needs=f"{needs}.",
        rule=reserve.rule,
        reserve=reserve,
        face=face,
        **_about(state, reserve, _ARRIVAL),
    )


def _possessions(state: State) -> Iterator[Check]:
    """Only the next one, since who is left to roll for the others depends on it."""
    for reserve in state.waiting():
        rule, key = reserve.rule, f"possess:{reserve.id}"
        if not isinstance(rule, PossessionRule) or key in state.made:
            continue
        if state.turn >= rule.first_turn and (hosts := state.hosts_left(reserve)):
            yield possession(state, reserve, rule, hosts)
            return


def possession(state: State, reserve: Reserve, rule: PossessionRule, hosts: list[Host]) -> Check:
    roll = f"a {rule.roll}" if rule.roll == SIDES else f"{rule.roll}+"
    return checks.Possession(
        key=f"possess:{reserve.id}",
        needs=f"Needs {roll}. Roll for each host in this order, until one gets it.",
        rule=rule,
        reserve=reserve,
        hosts=tuple(hosts),
        sides=(SIDES,) * len(hosts),
        **_about(state, reserve, _POSSESSION),
    )


def _placings(state: State) -> Iterator[Check]:
    for made in state.made.values():
        if not isinstance(made.check, checks.Arrival) or made.check.reserve.id not in state.arrived:
            continue
        yield from placings(state, made.check.reserve)


def placings(state: State, reserve: Reserve) -> Iterator[checks.Scatter | checks.Edge]:
    setup = state.setup
    if rule := setup.placements.get(reserve.id):
        yield checks.Scatter(
            key=f"scatter:{reserve.id}",
            needs=f"Set the {length(rule.marker, rule.measure)} marker. Without a Hit,"
            f" it drifts {rule.dice}D6{rule.measure}.",
            rule=rule,
            sides=checks.Scatter.dice_for(rule),
            **_about(state, reserve, _ARRIVAL, 1),
        )
    if (entry := setup.entries.get(reserve.id)) and entry.way == "random edge":
        yield checks.Edge(
            key=f"edge:{reserve.id}",
            needs=f"Enters at a random table edge: roll a D{entry.rule.edges}.",
            rule=entry.rule,
            sides=(entry.rule.edges,),
            **_about(state, reserve, _ARRIVAL, 2),
        )


def _vanishing(state: State) -> Iterator[Check]:
    for ally in state.setup.allies.values():
        first = state.first_check(ally)
        if first is not None and state.turn >= first:
            yield from vanishing(state, ally)


def vanishing(state: State, ally: Ally) -> Iterator[Check]:
    """Its check, and then the move of each squad that must make one."""
    place, rule = list(state.setup.allies).index(ally.unit.ref), ally.rule
    squads, phase = state.squads_left(ally), rule.phase or FIRST_PHASE
    roll = "a 1" if rule.roll == 1 else f"{rule.roll} or less"
    each = "One die each, in this order. " if squads[1:] else ""
    yield checks.Vanishing(
        key=f"vanish:{ally.unit.ref}",
        title=ally.unit.title,
        needs=f"{each}On {roll}, it moves toward the nearest edge.",
        rule=rule,
        phase=phase,
        order=(_VANISHING, place, 0),
        sides=(SIDES,) * len(squads),
        ally=ally,
        squads=tuple(squads),
    )
    for n, squad in enumerate(squads, 1):
        if squad.key in state.drifting:
            yield checks.Move(
                key=f"move:{squad.key}",
                title=f"{ally.unit.title}: {squad.name}" if ally.squads[1:] else ally.unit.title,
                needs=f"Moves {rule.dice}D6 {rule.measure}. If that is more than its distance"
                f" from the edge, {ally.unit.title} vanishes.",
                rule=rule,
                phase=phase,
                order=(_VANISHING, place, n),
                sides=(SIDES,) * rule.dice,
                ally=ally,
                squad=squad,
                distance=state.distance(squad),
            )
