"""Fill: add what the list must have, and then spend what is left. Nothing is taken away."""

import random
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from rules.editing.edits import AddDetachment, Remove
from rules.errors import InputError
from rules.planner import additions
from rules.planner.beam import explore
from rules.planner.candidates import Candidate
from rules.planner.exact_spend import ExactSpend, overrides_a_choice
from rules.planner.finishing import with_free_picks, with_leaders_paired
from rules.planner.fixing import conflict_of
from rules.planner.preferences import Preferences
from rules.planner.proposals import SearchOutcome, propose
from rules.planner.remedies import remedies
from rules.planner.repair import Repair, follow
from rules.planner.search import Progress, Search, State, Wishes, identity, in_points
from rules.planner.sparing import sparingly, without_warnings
from rules.tree.problems import is_avoidable
from rules.tree.report import Report

STEPS = 400_000
_STEPS_TO_DRAW = 25_000
_STEPS_ONCE_LEGAL = 40_000
# A list that is still further from its limit than this share gets the rest of the steps too.
_NEAR = 0.01
_TRIES_FOR_A_PROBLEM = 25
_DRAWS = 3
_RETRIES = 12
# Units are drawn at random until only this share of the limit is left.
_LAST_SHARE = 0.12
_MET_BY_ADDING = ("too-few", "ally-trait-missing", "no-host")
_HIDDEN_TRIED = 6
_STEPS_TO_FINISH = 12_000


def fill(
    report: Report,
    wishes: Wishes | None = None,
    progress: Progress | None = None,
    kinds: Collection[str] = additions.KINDS,
    seed: int = 0,
) -> SearchOutcome:
    """`kinds` says what the points may go on. Another `seed` gives another army."""
    if not kinds or not set(kinds) <= set(additions.KINDS):
        raise InputError("Choose what to spend the points on: models, upgrades or units.")
    return sparingly(partial(_fill, report, progress, kinds, seed), wishes or Wishes())


def _fill(
    report: Report, progress: Progress | None, kinds: Collection[str], seed: int, wishes: Wishes
) -> tuple[SearchOutcome, Search]:
    search = Search(report, wishes, STEPS, progress)
    search.keep_the_players_picks()
    filling, conflict, proven = Filling(search, kinds, seed), tuple[str, ...](), False
    with search.allowance(search.steps):
        if start := filling.first_legal():
            proven = filling.spend(_cleared(start))
        else:
            kept = ["A fill takes nothing out of the list."] if report.points else []
            conflict, proven = (*conflict_of(search, filling.repair), *kept), True
    best = filling.best
    search.ceiling = search.spent + _STEPS_TO_FINISH
    with search.allowance(_STEPS_TO_FINISH):
        if best and additions.UPGRADES in kinds:
            best = with_free_picks(best, random.Random(seed))
        best = best and with_leaders_paired(best)
    proposals = (propose(best),) if best else ()
    proven |= filling.best is not None and not filling.best.spare
    return SearchOutcome(proposals, conflict, proven, search.spent), search


def _cleared(state: State) -> State:
    """A warning that has been cleared may not come back."""
    cleared = without_warnings(state, 0)
    left = set(map(identity, cleared.report.findings))
    for finding in filter(is_avoidable, state.report.findings):
        if identity(finding) not in left:
            state.search.tolerated.pop(identity(finding), None)
    return cleared


class Filling:
    """Also a quest over every way to add something, which small games see the end of."""

    def __init__(self, search: Search, kinds: Collection[str], seed: int) -> None:
        self._search = search
        self._kinds = kinds
        self._preferences = Preferences(seed, search.root.report.limit)
        self._exact_spend = ExactSpend(self._preferences, kinds)
        self.repair = Repair(max_loss=0)
        self.best: State | None = None
        self.orders: list[Callable[[State], Any]] = [lambda state: (state.mess, -state.points)]

    def first_legal(self) -> State | None:
        """None only if there is none."""
        search = self._search
        with search.allowance(_STEPS_TO_DRAW):
            for _ in range(_DRAWS):
                if state := self._drawn(search.root):
                    return state
        self.repair.on_repaired = lambda: search.wind_down(search.spent)
        finished = False
        with search.allowance(search.steps):
            finished = explore(search.root, self.repair)
        if not (finished or self.repair.best):
            search.spend(0)
        return self.repair.best[0] if self.repair.best else None

    def _drawn(self, state: State) -> State | None:
        """Meets each need in turn with something drawn at random."""
        while state.errors:
            key, finding = next(iter(state.errors.items()))
            candidates = (x for x in remedies(state, finding) if self._is_addition(state, x))
            for candidate in self._preferences.shuffled(state, candidates)[:_TRIES_FOR_A_PROBLEM]:
                number = min(candidate.span, max(int(state.gap_left(key)), 1))
                if in_points(finding):
                    number = self._preferences.dice.randint(
                        1, candidate.span if candidate.node.ref else 1
                    )
                child = follow(state, candidate.times(number))
                if child and child.least_loss == 0 and _is_progress(state, child, key):
                    state = child
                    break
            else:
                return None
        return state

    @staticmethod
    def _is_addition(state: State, candidate: Candidate) -> bool:
        return candidate.points >= 0 and not isinstance(candidate.moves[0], Remove)

    def spend(self, start: State) -> bool:
        """True if it has tried everything."""
        search, trail = self._search, [start]
        self.meet(start)
        for retry in range(_RETRIES):
            if self._is_done():
                return False
            for stage in (self._add_units, self._exact_spend.spend_rest):
                for state in stage(trail[-1]):
                    trail.append(state)
                    self.meet(state)
            self._wind_down()
            # Takes back the last few additions, or all of them, and draws others.
            del trail[max(len(trail) - self._preferences.dice.randint(1, 2 + retry), 1) :]
            self._exact_spend.refused.clear()
        self._wind_down()
        # From the player's list, a fill could do without what has cleared a warning.
        has_warnings = any(map(is_avoidable, search.root.report.findings))
        return self._is_done() or explore(start if has_warnings else search.root, self)

    def _wind_down(self) -> None:
        assert self.best
        if float(self.best.spare or 0) <= _NEAR * float(self.best.report.limit or 0):
            self._search.wind_down(_STEPS_ONCE_LEGAL)
        else:
            self._search.wind_down(2 * _STEPS_ONCE_LEGAL)

    def _is_done(self) -> bool:
        return self.best is not None and (self.best.spare or 0) <= 0

    def _add_units(self, state: State) -> Iterator[State]:
        """Adds whole units, each at some size and with an upgrade or two."""
        last = _LAST_SHARE * float(state.report.limit or 0)
        while float(state.spare or 0) > last:
            candidates = self._preferences.shuffled(state, self._exact_spend.rows(state))
            added = (self._exact_spend.add(state, candidate) for candidate in candidates)
            child = next(filter(None, added), None)
            child = child or self._in_a_new_frame(state) or self._revealed(state)
            if child is None:
                return
            yield (state := self._with_options(child, child.made))

    def _in_a_new_frame(self, state: State) -> State | None:
        """Some games keep their units in free detachments inside the first, such as regiments."""
        for detachment in state.report.detachments if additions.UNITS in self._kinds else ():
            frames = additions.detachments(
                state, detachment, lambda o: not additions.is_bought_whole(o)
            )
            present = {inner.offer for inner in detachment.detachments}
            for candidate in sorted(frames, key=lambda each: each.node.offer not in present):
                child = None if candidate.doubtful else state.after(candidate.moves)
                child = child and self._drawn(child)
                if child and (child.points > state.points or self._exact_spend.rows(child)):
                    empty = any(
                        not (f.children or f.detachments) for f in state.report.detachments[1:]
                    )
                    return None if empty else child
        return None

    def _revealed(self, state: State) -> State | None:
        """Some data hides most of a faction until a switch is set."""
        if additions.UNITS not in self._kinds:
            return None
        found = (
            additions.unit(state, f, offer)
            for f in state.report.detachments
            for offer in f.menu.leaves
        )
        hidden = self._exact_spend.open(state, (x for x in found if x and x.doubtful and x.points))
        for candidate in self._preferences.shuffled(state, hidden)[:_HIDDEN_TRIED]:
            if child := self._exact_spend.add(state, candidate):
                return child
        return None

    def _with_options(self, state: State, ref: str) -> State:
        dice = self._preferences.dice
        for kinds in ([additions.MODELS], [additions.UPGRADES], [additions.UPGRADES]):
            unit = state.tree.by_ref.get(ref)
            if (
                unit
                and unit.detachment is not unit
                and kinds[0] in self._kinds
                and dice.random() < 0.6
            ):
                candidates = self._exact_spend.open(state, additions.growth(state, [unit], kinds))
                if candidates := [
                    candidate for candidate in candidates if candidate.points * 2 <= unit.points
                ]:
                    candidate = dice.choice(candidates)
                    half = (candidate.span + 1) // 2
                    number = (
                        dice.choice((half, candidate.span)) if candidate.points else candidate.span
                    )
                    grown = self._exact_spend.add(
                        state, candidate, number if candidate.node is unit else 1
                    )
                    modest = grown and grown.tree.by_ref[ref].points * 5 <= (
                        state.report.limit or 0
                    )
                    state = grown if grown and modest else state
        return state

    def meet(self, state: State) -> None:
        if (
            not state.errors
            and not state.lost
            and (state.spare or 0) >= min(self._search.root.spare or 0, 0)
        ) and (self.best is None or state.points > self.best.points):
            self.best = state

    def is_hopeful(self, state: State) -> bool:
        return not self._is_done() and state.least_loss == 0

    def successors(self, state: State, width: int) -> tuple[list[State], bool]:
        if state.errors:
            return self.repair.successors(state, width)
        candidates = (
            list(additions.new_rows(state, free_too=True)) if additions.UNITS in self._kinds else []
        )
        for unit in state.report.units:
            if additions.MODELS in self._kinds and (candidate := additions.more_models(unit)):
                candidates.append(candidate)
            if additions.UPGRADES in self._kinds:
                found = additions.upgrades(state, unit, free_too=True)
                candidates += (
                    candidate for candidate in found if not overrides_a_choice(state, candidate)
                )
        tried = sorted(candidates, key=lambda candidate: candidate.points > (state.spare or 0))[
            : 8 * width
        ]
        children = [follow(state, candidate.moves, cheapest=True) for candidate in tried]
        return [child for child in children if child], len(tried) == len(candidates)


def _is_progress(state: State, child: State, key: object) -> bool:
    """It lessens the problem, and brings only needs that can be met by adding more."""
    new = (finding for other, finding in child.errors.items() if other not in state.errors)
    is_frame = isinstance(child.moves[-1], AddDetachment) and child.points == state.points
    closer = child.gap_left(key) < state.gap_left(key) or is_frame
    return closer and all(f.code in _MET_BY_ADDING or f.source[1] == "hidden" for f in new)
