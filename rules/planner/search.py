"""What every search has: lists reached by moves, their measures, and a budget of steps."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction

from rules.army.model import Part, Pick
from rules.caching import cached_property
from rules.catalogue.army_rules import AllyRule, LeaderRule
from rules.editing.applying import apply
from rules.editing.edits import Pair, Remove, ReplaceFaction, SetOption
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.planner.moves import (
    MADE,
    Addition,
    Move,
    Moves,
    amount_of,
    refs_of,
    target_of,
    with_refs,
)
from rules.tree.bounds import Bound
from rules.tree.conditions import Amount
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.problems import Problem, is_avoidable
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.tree.terms import is_commander_mark

# Is told the steps spent, and the most that may be.
Progress = Callable[[int, int], None]

# A step is one unit or option looked at. An evaluation costs this many more, whatever the list.
_OVERHEAD = 12
_STEPS_BETWEEN_REPORTS = 4_000
# These concern the list as a whole. Any other rule can be broken in several places at once.
_ONCE = ("over-limit", "leader-", "ally-", "no-host")
# Repairing one of these changes what the later ones need. Rules in points come last of all.
_FIRST = ("unknown-name", "ally-host", "ally-barred", "unavailable")


@dataclass(frozen=True)
class Wishes:
    """What the player asks of every search. Locked units are in the list itself."""

    # The ids of the units and detachments that must not be added or grown.
    excluded: frozenset[str] = frozenset()
    # How many the player owns, by id. With `only_owned`, what is not there counts as none.
    owned: Mapping[str, int] = field(default_factory=dict)
    only_owned: bool = False
    # Whether a new warning counts as a problem, and whether the commander and settings must stay.
    avoid_warnings: bool = True
    keep_picks: bool = True
    # True leaves the list's waived problems alone, as long as they get no worse.
    keep_waived: bool = False
    # The most steps to take. Each kind of search has a default.
    steps: int | None = None


def _is_free_part(node: Node) -> bool:
    """A setting or an empty detachment, which nobody has to own."""
    return node.is_frame if node.kind == "detachment" else is_army_setting(node)


def _copies(report: Report) -> Counter[str]:
    found = Counter[str]()
    for item in report.items:
        found[item.offer.id] += 0 if _is_free_part(item) else item.number
    return found


class OutOfStepsError(Exception):
    pass


def identity(finding: Problem) -> Hashable:
    """The same for one broken rule in two versions of a list."""
    if isinstance(found := finding.cause, Bound):
        place = found.scope if found.scope.ref else found.scope.parent
        return finding.code, finding.source, found.key, place.ref if place else ""
    if finding.code.startswith(_ONCE):
        return finding.code, finding.source, getattr(finding.cause, "id", "")
    text = finding.message if finding.code == "data-rule" else ""
    return finding.code, finding.source, text, finding.nodes[0].ref if finding.nodes else ""


def in_points(finding: Problem) -> bool:
    """Whether its gap is a cost, which many small edits can close together."""
    if isinstance(finding.cause, Bound):
        return bool(finding.cause.cost_type)
    return finding.code in ("over-limit", "ally-share")


def _urgency(finding: Problem) -> tuple[int, ...]:
    lacking = finding.code in ("too-few", "leader-missing", "attached-no-unit", "no-host")
    early = _FIRST.index(finding.code) if finding.code in _FIRST else len(_FIRST)
    # The data's own messages mostly go when a rule that they restate is met.
    is_message = finding.code == "data-rule"
    # An army-wide choice, such as a battle size, decides which units are on offer.
    wide = lacking and not (finding.nodes and finding.nodes[0].role is PICK)
    return finding.code == "over-limit", in_points(finding), is_message, early, lacking, wide


class State:
    """A list that the search has reached, and how."""

    def __init__(
        self, search: Search, report: Report, before: State | None, last: Moves, made: str
    ) -> None:
        self.search = search
        self.report = report
        self.tree = report.tree
        self.points = report.points
        self.before = before
        self.made = made
        self.moves: Moves = before.moves + last if before else ()
        # The points that its moves have taken off the list.
        self.lost: Number = before.lost + max(before.points - self.points, 0) if before else 0
        self.children: dict[Moves, State | None] = {}

    @cached_property
    def errors(self) -> dict[Hashable, Problem]:
        """What is left to repair, the most urgent first."""
        avoids = self.search.wishes.avoid_warnings
        counted = (
            f for f in self.report.findings if f.severity == "error" or (avoids and is_avoidable(f))
        )
        found = sorted(counted, key=_urgency)
        tolerated = self.search.tolerated
        keyed = ((identity(finding), finding) for finding in found)
        left = {key: f for key, f in keyed if key not in tolerated or f.gap > tolerated[key]}
        self.search.met_a_warning |= any(map(is_avoidable, left.values()))
        return left

    @cached_property
    def edits(self) -> int:
        """Adding a unit is one edit, however it is sized and equipped."""
        own = self.search.root.tree.by_ref
        changes = (m for m in self.moves if not isinstance(m, Addition))
        targets = {
            target_of(m) for m in changes if m.ref in own or isinstance(m, Pair | ReplaceFaction)
        }
        return sum(isinstance(move, Addition) for move in self.moves) + len(targets)

    @cached_property
    def rank(self) -> tuple[Number, int, int, Number]:
        """The lower the better: points lost, edits, units deleted, and then points added."""
        return self.lost, self.edits, sum(isinstance(m, Remove) for m in self.moves), self.points

    @cached_property
    def mess(self) -> float:
        """Falls as problems go or shrink. Being over the limit is the easiest to repair."""
        return sum(
            (1 + float(f.gap) / (float(f.gap) + 1)) * (0.5 if f.code == "over-limit" else 1)
            for f in self.errors.values()
        )

    @property
    def spare(self) -> Number | None:
        return None if self.report.limit is None else self.report.limit - self.points

    @cached_property
    def least_loss(self) -> Amount:
        """No legal list that it leads to loses fewer points."""
        to_remove: Amount = 0
        to_add: Amount = 0
        for finding in self.errors.values():
            if self._is_fixed_share(finding):
                if finding.code == "too-few":
                    to_add = max(to_add, finding.gap)
                else:
                    to_remove = max(to_remove, finding.gap)
        over: Amount = 0
        if self.spare is not None and (self.spare < 0 or to_add):
            allowed = self.search.tolerated_excess
            over = Fraction(to_add) - Fraction(self.spare) - Fraction(allowed)
        return Fraction(self.lost) + Fraction(max(to_remove, over))

    def _is_fixed_share(self, finding: Problem) -> bool:
        found = finding.cause
        if isinstance(found, AllyRule):
            return found.base == "limit" and self.spare is not None
        if not isinstance(found, Bound) or found.cost_type != self.tree.points_type or found.drift:
            return False
        return found.limit.id not in found.node.offer.effects and found.scope.parent is None

    @cached_property
    def mark(self) -> Hashable:
        """Equal for lists that differ only in the order in which things were added."""
        army = self.report.army
        tied = {ref for tie in army.relations for ref in (tie.source, tie.target)}

        def shape(part: Part) -> tuple[object, ...]:
            ref = part.ref if part.ref in self.search.own_units or part.ref in tied else ""
            inner: list[Part] = [*part.picks, *getattr(part, "detachments", ())]
            detail = (part.count, part.stated_size or 0) if isinstance(part, Pick) else part.trait
            return part.key, ref, str(detail), tuple(sorted(map(shape, inner)))

        return tuple(sorted(map(shape, army.detachments))), army.relations

    def gap_left(self, key: Hashable) -> Amount:
        finding = self.errors.get(key)
        return Fraction(finding.gap) - Fraction(self.search.tolerated.get(key, 0)) if finding else 0

    def after(self, moves: Moves) -> State | None:
        """None if a move is not allowed, cannot be made, or changes nothing."""
        self.search.spend(1)
        if moves not in self.children:
            self.children[moves] = self._make(moves) if self.allows(moves) else None
        return self.children[moves]

    def allows(self, moves: Moves) -> bool:
        return all(self.search.allows(move, self.tree.by_ref.get(move.ref)) for move in moves)

    def _make(self, moves: Moves) -> State | None:
        army, game = self.report.army, self.report.game
        self.search.spend((len(self.tree.by_ref) + _OVERHEAD) * (1 + len(moves)) // 2)
        done, made = [], ""
        try:
            for move in moves:
                if MADE in (refs := refs_of(move)):
                    move = with_refs(move, ({ref: ref for ref in refs} | {MADE: made}).__getitem__)
                army, ref, _ = apply(army, game, move)
                made = ref if isinstance(move, Addition) or not made else made
                done.append(move)
        except InputError:
            return None
        # Another battle size would bring another limit, which is not the planner's to change.
        limit = self.report.limit
        if army == self.report.army or limit not in (None, army.limits.get(self.tree.points_type)):
            return None
        report = evaluate(army, game)
        return (
            State(self.search, report, self, tuple(done), made)
            if self.search.fits(report)
            else None
        )

    def followed_by(self, other: State) -> State:
        """`other` is of a search that began at this list."""
        state = State(self.search, other.report, self, other.moves, other.made)
        state.lost = self.lost + other.lost
        return state


class Search:
    def __init__(
        self, report: Report, wishes: Wishes, steps: int, progress: Progress | None = None
    ) -> None:
        self.steps = self.ceiling = steps if wishes.steps is None else wishes.steps
        self.spent = self._reported = 0
        self._progress = progress
        self.wishes = wishes
        self.excluded = wishes.excluded | {key for key, count in wishes.owned.items() if not count}
        self._copies = _copies(report)
        # The refs of options that must stay.
        self.picks: frozenset[str] = frozenset()
        # Whether one of those, or a new warning, has stood in the way.
        self.met_a_pick = self.met_a_warning = False
        self.own_units = {item.ref for item in report.items}
        self.locked = self.own_units.intersection(report.army.battle_plan.locked)
        # These may change, but not go.
        self.kept: set[str] = set()
        # These may not shrink either.
        self.whole: set[str] = set()
        # What the player's wishes have ruled out, in words.
        self.obstacles: dict[str, None] = {}
        # The problems that need no repairing, with the gap that each may have.
        self.tolerated: dict[Hashable, Amount] = {}
        self.tolerate(filter(is_avoidable, report.findings))
        if wishes.keep_waived:
            self.tolerate(filter(report.is_waived, report.findings))
        # Units with their choices made, by faction, entry, and whether at the lowest price.
        self.kits: dict[tuple[str, str, bool], Pick | None] = {}
        self.root = State(self, report, None, (), "")

    def tolerate(self, findings: Iterator[Problem]) -> None:
        self.tolerated |= {identity(finding): finding.gap for finding in findings}

    @property
    def tolerated_excess(self) -> Amount:
        key = ("over-limit", ("costLimits", self.root.tree.points_type), "")
        return self.tolerated.get(key, 0)

    def spend(self, steps: int) -> None:
        if self.spent >= self.ceiling:
            raise OutOfStepsError
        self.spent += steps
        if self._progress and self.spent - self._reported > _STEPS_BETWEEN_REPORTS:
            self._reported = self.spent
            self._progress(self.spent, self.steps)

    @contextmanager
    def allowance(self, steps: int) -> Iterator[None]:
        """What is inside ends quietly once it has spent so many steps, or the search has."""
        outer, self.ceiling = self.ceiling, min(self.ceiling, self.spent + steps)
        try:
            with suppress(OutOfStepsError):
                yield
        finally:
            self.ceiling = outer

    def wind_down(self, total: int) -> None:
        """There is an answer, so a better one is sought only until so many steps in all."""
        self.ceiling = min(self.ceiling, total)

    def keep_the_players_picks(self) -> None:
        """Their commander and their settings, but for those that a problem is about."""
        report = self.root.report
        at_fault = {node for f in report.findings if f.severity == "error" for node in f.nodes}
        leads = {rule.trait for rule in report.rules if isinstance(rule, LeaderRule)}
        self.picks = frozenset(
            pick.ref
            for unit in (report.units if self.wishes.keep_picks else ())
            for pick in unit.children
            if is_commander_mark(pick) or not leads.isdisjoint(pick.traits) or is_army_setting(unit)
            if at_fault.isdisjoint((pick, unit))
        )

    def fits(self, report: Report) -> bool:
        """Whether a list has the picks that must stay, and has gained nothing that is not owned."""
        if not report.tree.by_ref.keys() >= self.picks:
            self.met_a_pick = True
            return False
        if not (self.wishes.owned or self.wishes.only_owned):
            return True
        return all(n <= self._most(key) for key, n in _copies(report).items())

    def _most(self, key: str) -> float:
        unknown = 0 if self.wishes.only_owned else math.inf
        return max(self.wishes.owned.get(key, unknown), self._copies[key])

    def allows(self, move: Move, node: Node | None) -> bool:
        if node is None or isinstance(move, Pair):
            return True
        gone = [node, *node.all_detachments()] if isinstance(move, Remove) else []
        gone += [
            unit
            for detachment in gone
            if detachment.role is DETACHMENT
            for unit in detachment.children
        ]
        if any(part.ref in self.kept for part in gone):
            return False
        for part in (node, *node.ancestors(), *gone):
            if part.ref in self.locked:
                self.obstacles[f"{part.title} is locked."] = None
                return False
        if amount_of(move) < 0 and node.unit.ref in self.whole:
            return False
        return amount_of(move) <= 0 or isinstance(move, SetOption) or self.owns(node.unit)

    def owns(self, node: Node) -> bool:
        if node.offer.id in self.excluded:
            self.obstacles[f"{node.name} is excluded."] = None
            return False
        is_new = not node.ref and node.unit is node
        if is_new and self._most(node.offer.id) < math.inf and not _is_free_part(node):
            items = (i for each in node.tree.detachments for i in (each, *each.children))
            has = sum(item.number for item in items if item.offer.id == node.offer.id)
            if has >= self._most(node.offer.id):
                self.obstacles[f"You own no more of {node.name}."] = None
                return False
        return True
