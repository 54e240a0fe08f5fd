"""What a player does that costs nothing: taking the free picks, and pairing leaders."""

import random
from collections.abc import Iterator

from rules.army.model import JOINS
from rules.catalogue.army_rules import JoiningRule
from rules.choices.free_picks import unused_free_picks
from rules.choices.pairings import pairings
from rules.editing.edits import Pair, SetOption
from rules.planner.repair import repair_briefly
from rules.planner.search import State
from rules.tree.nodes import Node
from rules.validators.relations import has_rule

_TRIES = 3
_STEPS_FOR_A_PICK = 1_500


def _is_harmless(before: State, after: State | None) -> bool:
    if not after or after.errors or after.points != before.points or after.lost != before.lost:
        return False
    return len(after.report.findings) <= len(before.report.findings)


def with_free_picks(state: State, dice: random.Random) -> State:
    for pick in unused_free_picks(state.report):
        options = list(pick.options())
        for option in dice.sample(options, min(len(options), _TRIES)):
            child = state.after((SetOption(pick.holder.ref, option.entry.key, 1),))
            if child and child.errors:  # as when cards come in twos
                kept, child.search.picks = child.search.picks, child.search.picks | {child.made}
                child = next(iter(repair_briefly(child, _STEPS_FOR_A_PICK, state.lost)), None)
                state.search.picks = kept
            if child and _is_harmless(state, child):
                state = child
                break
    return state


def _joins(state: State, leader: Node) -> Iterator[Pair]:
    """To the units that nobody leads yet, the dearest first."""
    led = {host for _, host in state.tree.ties.joins}
    for way in pairings(state.report, leader):
        if way.checked and way.kind == JOINS and not way.current:
            hosts = [partner.node for partner in way.partners if not partner.barred]
            for host in sorted(hosts, key=lambda host: (host in led, -host.points))[:_TRIES]:
                if state.search.locked.isdisjoint((leader.ref, host.ref)):
                    yield Pair(leader.ref, way.kind, to=host.ref)


def with_leaders_paired(state: State) -> State:
    """Where any character may join any unit, that is a matter of tactics, and is left open."""
    if has_rule(state.report, JoiningRule):
        return state
    for ref in [unit.ref for unit in state.report.units]:
        children = (state.after((join,)) for join in _joins(state, state.tree.by_ref[ref]))
        state = next((c for c in children if c and _is_harmless(state, c)), state)
    return state
