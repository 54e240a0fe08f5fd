"""Aim: the legal list within the limit that has the highest figure."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules.army.model import CARRIED_BY
from rules.catalogue.army_rules import PossessionRule, ReserveRule, TransportRule
from rules.choices.pairings import pairings
from rules.editing.edits import AddUnit, Pair, Remove, SetTrait, Transfer
from rules.errors import InputError
from rules.numbers import Number
from rules.odds.starts import find_starts
from rules.planner import additions, removals
from rules.planner.beam import explore
from rules.planner.candidates import Candidate
from rules.planner.exact_spend import ExactSpend
from rules.planner.figures import Aim
from rules.planner.fixing import conflict_of, fix
from rules.planner.moves import Addition
from rules.planner.preferences import Preferences
from rules.planner.proposals import SearchOutcome, propose
from rules.planner.repair import Repair, follow, repair_briefly
from rules.planner.search import Progress, Search, State, Wishes
from rules.planner.sparing import sparingly
from rules.planner.tidying import tidied
from rules.tree.bounds import Bound
from rules.tree.checks import is_offered
from rules.tree.nodes import PICK, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.validators.transport import is_carrier

STEPS = 240_000
_STEPS_FOR_ROOM = 8_000
_STEPS_FOR_ODDS = 30
_TRIES = 4
# With no more moves than this to choose from, trying them all has a chance of ending.
_CANDIDATES_OF_A_SMALL_GAME = 40
# The share of the list's points that each of the proposals may give up.
_GIVEN_UP = (Fraction(0), Fraction(1, 10), Fraction(1))


def aim(
    report: Report, goal: Aim, wishes: Wishes | None = None, progress: Progress | None = None
) -> SearchOutcome:
    """Up to three lists that beat the player's, the highest figure first. Each gives up less than
    the one before. If none does, a legal list is its own proposal, and an illegal one is repaired.
    """
    if report.limit is None:
        raise InputError("Give the list a points limit first, for the planner to keep within.")
    outcome = sparingly(partial(_aim, report, goal, progress), wishes or Wishes())
    own_figure = goal.figure(report)
    if goal.removes or goal.refs or any((p.figure or 0) > own_figure for p in outcome.proposals):
        return outcome
    if not outcome.proposals:  # the reserves may be what breaks a rule
        return aim(report, replace(goal, removes=True), wishes, progress)
    return replace(outcome, only_removal_helps=own_figure < report.points)


def _aim(
    report: Report, goal: Aim, progress: Progress | None, wishes: Wishes
) -> tuple[SearchOutcome, Search]:
    search = Search(report, wishes, STEPS, progress)
    search.keep_the_players_picks()
    search.kept = set(goal.refs)
    if not (goal.refs or goal.removes):
        reserves = (node for node, leader in find_starts(report).leaders.items() if leader)
        search.whole = {node.ref for node in reserves}
        search.kept = set(search.whole)
    return _climb(search, goal), search


def _climb(search: Search, goal: Aim) -> SearchOutcome:
    report, wishes = search.root.report, search.wishes
    own_figure = goal.figure(report)
    aiming, proven = Aiming(search, goal), False
    aiming.meet(search.root)
    with search.allowance(search.steps):
        repair = Repair()
        repair.on_repaired = lambda: search.wind_down(search.spent + _STEPS_FOR_ROOM)
        with search.allowance(search.steps // 2):
            if explore(search.root, repair) and not repair.best:
                refs = [item.ref for item in report.items if item.ref in search.kept]
                kept = (f"The aim needs {report.tree.by_ref[ref].title}." for ref in refs)
                return SearchOutcome((), (*conflict_of(search, repair), *kept), True, search.spent)
        for start in repair.best:
            aiming.meet(start)
            for share in _GIVEN_UP:
                with search.allowance(search.steps // 8):
                    max_loss = Fraction(start.lost) + share * Fraction(start.points)
                    aiming.climb(aiming.front()[0], max_loss)
        is_small = len(aiming.candidates(search.root)) <= _CANDIDATES_OF_A_SMALL_GAME
        with search.allowance(search.steps // (4 if is_small else 24)):
            proven = explore(search.root, aiming)
    if not aiming.legal:
        return _merely_fixed(report, goal, wishes, search.spent)
    search.ceiling = search.spent + search.steps // 4
    for state in aiming.front():
        with search.allowance(search.steps // 8):
            for plainer in tidied(state, aiming.is_as_good):
                aiming.meet(plainer)
    front = aiming.front()
    gaining = [state for state in front if aiming.figure(state) > own_figure]
    proposals = tuple(propose(state, aiming.figure(state)) for state in gaining or front)
    return SearchOutcome(proposals, (), proven, search.spent)


def _merely_fixed(report: Report, goal: Aim, wishes: Wishes | None, spent: int) -> SearchOutcome:
    """A fix has more steps for repairing than an aim can spare."""
    fixed, proposals = fix(report, wishes), []
    for proposal in fixed.proposals:
        with suppress(InputError):  # it has removed what is aimed at
            proposals.append(replace(proposal, figure=goal.figure(proposal.report)))
    proposals.sort(key=lambda proposal: -(proposal.figure or 0))
    return SearchOutcome(
        tuple(proposals), fixed.conflict, bool(fixed.conflict), spent + fixed.steps
    )


class Aiming:
    """Climbs by the moves that bear on the odds. As a quest, it tries every move."""

    def __init__(self, search: Search, goal: Aim) -> None:
        self._search = search
        self._goal = goal
        self._figures: dict[State, Fraction] = {}
        self._candidates: dict[State, list[Candidate]] = {}
        self._is_unbeatable = False
        self.legal: dict[State, None] = {}
        self.orders: list[Callable[[State], Any]] = [
            lambda state: (state.mess, 0 if state.errors else -self.figure(state), state.rank)
        ]

    def figure(self, state: State) -> Fraction:
        if state not in self._figures:
            self._search.spent += _STEPS_FOR_ODDS
            try:
                self._figures[state] = self._goal.figure(state.report)
            except InputError:
                self._figures[state] = Fraction(-1)  # too large for exact odds
        return self._figures[state]

    def _worth(self, state: State) -> Fraction:
        """Spare points can always be put on the table, so they count as if they were."""
        return self.figure(state) - (0 if self._goal.refs else Fraction(state.points))

    def front(self) -> list[State]:
        """The best list for each share that may be given up."""
        root, least = self._search.root, min(state.lost for state in self.legal)
        bests = (
            max(
                (s for s in self.legal if s.lost - least <= share * Fraction(root.points)),
                key=lambda state: (self.figure(state), -state.lost, -state.edits, -state.points),
            )
            for share in reversed(_GIVEN_UP)
        )
        found = list(dict.fromkeys(bests))
        return [state for state in found if state is not root] or found

    def meet(self, state: State) -> None:
        if not state.errors and (state.spare or 0) >= min(self._search.root.spare or 0, 0):
            most = 1 if self._goal.refs else state.report.limit
            self._is_unbeatable |= self.figure(state) == most
            self.legal[state] = None

    def climb(self, state: State, max_loss: Fraction) -> None:
        self.meet(state)
        with self._search.allowance(self._search.steps // 10):
            while better := self._step(state, max_loss):
                self.meet(state := better)
        if not self._goal.refs:
            exact_spend = ExactSpend(
                Preferences(0, state.report.limit),
                additions.KINDS,
                lambda a, b: self._worth(b) >= self._worth(a),
            )
            for fuller in exact_spend.spend_rest(state):
                self.meet(fuller)

    def _step(self, state: State, max_loss: Fraction) -> State | None:
        """The move that gains most for its price, once room is made for it."""
        worth = self._worth(state)
        gaining = [
            child
            for child in self._neighbours(state, max_loss)
            if self._worth(child) > worth and child.least_loss <= max_loss
        ]
        gaining.sort(
            key=lambda child: (
                any(f.code != "over-limit" for f in child.errors.values()),
                (worth - self._worth(child))
                / (abs(Fraction(child.points - state.points)) or Fraction(1)),
            )
        )
        for child in gaining[:_TRIES]:
            ways = self._with_room(child, max_loss) if child.errors else [child]
            best = max(ways, key=lambda way: (self._worth(way), -way.lost), default=None)
            if best and self._worth(best) > worth:
                return best
        return None

    def _with_room(self, state: State, max_loss: Fraction) -> list[State]:
        search = self._search
        kept, search.kept = search.kept, search.kept | {state.made}
        try:
            return repair_briefly(state, _STEPS_FOR_ROOM, max_loss)
        finally:
            search.kept = kept

    def _neighbours(self, state: State, max_loss: Fraction) -> Iterator[State]:
        candidates = [x for x in self._bearing(state) if state.lost - min(x.points, 0) <= max_loss]
        alike: set[object] = set()
        for candidate in sorted(candidates, key=lambda each: each.points):
            # One of a kind will do: the same champion in another such squad gains the same.
            kind = (
                candidate.node.offer,
                candidate.node.unit.offer,
                candidate.moves[0].kind,
                candidate.points,
            )
            if kind in alike and candidate.points > 0:
                continue
            for number in dict.fromkeys((1, candidate.span if candidate.points < 0 else 1)):
                if child := follow(state, candidate.times(number), cheapest=True):
                    alike.add(kind)
                    yield (
                        self._loaded(child, child.made)
                        if isinstance(candidate.moves[0], Addition)
                        else child
                    )
        for carrier in self._carriers(state):
            yield self._loaded(state, carrier.ref)

    def _bearing(self, state: State) -> Iterator[Candidate]:
        """Whatever has a trait that an arrival rule names, is in reserve, or rides in something."""
        tree = state.tree
        for trait in dict.fromkeys(_traits_named(state.report)):
            found = (
                *additions.bringing(state, trait, tree.root),
                *additions.bringing_in_two(state, trait, tree.root),
            )
            yield from (
                x
                for x in found
                if (not x.doubtful and not additions.is_barred(state, x))
                or _is_carrier(state, x.node)
            )
        reserves = [node for node, leader in find_starts(state.report).leaders.items() if leader]
        own = (node for node in reserves if node.ref in self._search.own_units)
        for candidate in removals.trims(state, own, tree.points_type):
            if not self._goal.refs or isinstance(candidate.moves[0], Remove):
                yield candidate
        for unit in () if self._goal.refs else state.report.units:
            for detachment in state.report.detachments if unit.detachment in reserves else ():
                if detachment not in reserves and is_offered(detachment, unit.primary):
                    yield Candidate((Transfer(unit.ref, to=detachment.ref),), 0, unit)
        yield from _ties(state)

    def _carriers(self, state: State) -> list[Node]:
        return [item for item in state.report.items if _is_carrier(state, item)]

    def _loaded(self, state: State, ref: str) -> State:
        """With all aboard that fit and lose nothing by it. One alone may gain nothing."""
        carrier = state.tree.by_ref.get(ref)
        if carrier is None or not _is_carrier(state, carrier):
            return state
        riders = [item for item in state.report.items if item.role is carrier.role]
        chosen = self._goal.refs
        for rider in sorted(riders, key=lambda item: -item.points):
            if rider is carrier or (chosen and rider.ref not in chosen):
                continue
            child = state.after((Pair(rider.ref, CARRIED_BY, to=ref),))
            if child and child.errors.keys() <= state.errors.keys():
                gain = self._worth(child) - self._worth(state)
                state = child if gain > 0 or (chosen and gain == 0) else state
        return state

    def is_as_good(self, state: State, other: State) -> bool:
        legal = not state.errors and state.lost <= other.lost
        return legal and self.figure(state) >= self.figure(other)

    def is_hopeful(self, state: State) -> bool:
        """Any list can be reached by removals and then additions, which stay within the limit."""
        needs_a_removal = state.least_loss > state.lost or any(
            map(_is_excess, state.errors.values())
        )
        return not (self._is_unbeatable or (needs_a_removal and _has_grown(state)))

    def candidates(self, state: State) -> list[Candidate]:
        tree, candidates = state.tree, list(_ties(state))
        if state.least_loss == state.lost and not any(map(_is_excess, state.errors.values())):
            candidates += additions.new_rows(state, free_too=True)
            for unit in state.report.units:
                candidates += filter(None, [additions.more_models(unit)])
                candidates += additions.upgrades(state, unit, free_too=True)
        for node in (
            () if _has_grown(state) else (*tree.detachments, *additions.picks_in(tree.root))
        ):
            candidates += removals.dropping(node)
            candidates += removals.swaps(state, node) if node.role is PICK else ()
        for detachment in tree.detachments:
            traits = detachment.offer.book.faction.detachment_traits
            candidates += (
                Candidate((SetTrait(detachment.ref, trait),), 0, detachment) for trait in traits
            )
        return candidates

    def successors(self, state: State, width: int) -> tuple[list[State], bool]:
        if state not in self._candidates:
            spare: Number = max(state.spare or 0, 0)
            # A unit may have a cheaper form than the one that it comes in.
            found = (
                x
                for x in self.candidates(state)
                if x.points <= spare or isinstance(x.moves[0], AddUnit)
            )
            self._candidates[state] = sorted(found, key=lambda candidate: candidate.points > spare)
        candidates = self._candidates[state]
        children = [
            follow(state, candidate.moves, cheapest=True) for candidate in candidates[: 8 * width]
        ]
        return [child for child in children if child], len(candidates) <= 8 * width


def _is_excess(finding: Problem) -> bool:
    """Whether no addition can repair it."""
    if isinstance(found := finding.cause, Bound):
        return found.too_many and not found.drift and found.limit.id not in found.node.offer.effects
    return finding.code in ("leader-conflict", "ally-barred", "ally-host")


def _has_grown(state: State) -> bool:
    return state.points + state.lost > state.search.root.points


def _traits_named(report: Report) -> Iterator[str]:
    for rule in report.rules:
        if isinstance(rule, PossessionRule):
            yield rule.host
        elif isinstance(rule, ReserveRule):
            yield from (t.trait for t in rule.triggers if t.name in report.army.triggers)
        elif isinstance(rule, TransportRule):
            yield rule.carrier


def _is_carrier(state: State, node: Node) -> bool:
    rules = (rule for rule in state.report.rules if isinstance(rule, TransportRule))
    return any(is_carrier(rule, node) for rule in rules)


def _ties(state: State) -> Iterator[Candidate]:
    for item in state.report.items:
        for way in pairings(state.report, item):
            if way.kind == CARRIED_BY and way.checked:
                partners = [partner.node.ref for partner in way.partners if not partner.barred]
                for to in (ref for ref in (*partners, "") if ref != way.current):
                    yield Candidate((Pair(item.ref, CARRIED_BY, to=to),), 0, item)
