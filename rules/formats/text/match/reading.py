"""The picks whose models and wargear come closest to a unit's totals."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from rules.catalogue.offers import EntryOffer
from rules.formats.text.match.choices import Choice
from rules.formats.text.match.kits import Kit, kits_of
from rules.formats.text.match.lessons import Lessons
from rules.formats.text.match.names import overlap
from rules.formats.text.match.search import Budget, Column, Search, Target
from rules.formats.text.match.totals import Section, Totals, WantedOption

# What it costs to be one off. The text outweighs the limits, so a list that breaks one stays so.
_SIZE, _MISSING, _LIMIT, _SECTION, _SURPLUS, _MISPLACED = 300, 100, 40, 15, 10, 4
_LOOSE_LIMIT, _NOT_FOR_ALL, _NESTED = 2, 1.5, 0.05
_MAX_BUNDLES = 12


class Stack(NamedTuple):
    """So many of an option, all with one kit."""

    # What leads to it from the unit: options of which there is just one.
    holders: tuple[Choice, ...]
    choice: Choice
    kit: Kit
    number: int = 1


class Reading(NamedTuple):
    stacks: list[Stack]
    cost: float
    # What the text asks for, and no pick within the limits of one model gives.
    missing: Counter[WantedOption]


def best_reading(
    root: Choice, totals: Totals, size: int | None, lessons: Lessons, budget: Budget
) -> Reading:
    problems = [
        _Problem(root, bundles, totals, size, lessons)
        for bundles in islice(_bundles(root, totals), _MAX_BUNDLES)
    ]
    best: Reading | None = None
    for problem in sorted(problems, key=lambda problem: problem.least_cost):
        if best is None or problem.least_cost < best.cost:
            reading = problem.solve(budget)
            best = reading if best is None or reading.cost < best.cost else best
    assert best is not None
    return best


def _holds_models(choice: Choice) -> bool:
    return not choice.is_model and any(inner.is_model for inner in choice.walk())


def _bundles(holder: Choice, totals: Totals) -> Iterator[set[Choice]]:
    """Each way to choose among options such as "10 models", which hold models of their own."""
    rivals: dict[object, list[Choice | None]] = {}
    for choice in filter(_holds_models, holder.members()):
        if choice.most == 1 or any(group.written_range[1] == 1 for group in choice.offer.groups):
            groups = [group for group in choice.offer.groups if group.written_range[1] == 1]
            is_needed = choice.least or any(group.minimums for group in groups)
            rivals.setdefault(groups[0] if groups else choice, [] if is_needed else [None])
            rivals[groups[0] if groups else choice].append(choice)
    for chosen in product(*rivals.values()):
        bundles = set(filter(None, chosen))
        for inner in product(*(_bundles(bundle, totals) for bundle in filter(None, chosen))):
            yield bundles.union(*inner)


class _Problem:
    def __init__(
        self, root: Choice, bundles: set[Choice], totals: Totals, size: int | None, lessons: Lessons
    ) -> None:
        self._totals, self._bundles, self._lessons = totals, bundles, lessons
        self._keys = sorted(lessons.caps | lessons.floors)
        self._several = {m for s in totals.sections if (s.count or 0) > 1 for m in s.models[:1]}
        # Options that are certainly there, once; those to be decided; and all that have limits.
        self._singles = [Stack((), root, Kit((), tuple(root.gives.items())))]
        self._open: list[tuple[tuple[Choice, ...], Choice]] = []
        self._limited: list[Choice] = []
        self._lay_out(root, ())
        models = [s.choice for s in self._singles] + [choice for _, choice in self._open]
        self._models = [choice for choice in models if choice.is_model]
        self._given_to_the_unit = {w for c in models if not c.is_model for w in c.gives}
        self._sections = _assign(totals, self._models, size)
        # Lines that mean the same models are added up under the first.
        self._kin: dict[object, list[Section]] = {}
        for section in totals.sections:
            self._kin.setdefault(_meaning(section), []).append(section)
        self._stated_size = size
        self._size, self._counted = _size(totals, self._sections, self._models, size)
        self.least_cost = self._least_cost()

    def _lay_out(self, holder: Choice, path: tuple[Choice, ...]) -> None:
        for choice in holder.inside:
            if choice.offer.is_group:
                self._limited.append(choice)
                self._lay_out(choice, path)
                continue
            is_single = choice.is_fixed and choice.least == 1 and not choice.is_hidden
            if choice in self._bundles or (is_single and choice.offer not in self._several):
                kit = Kit((), tuple(choice.gives.items()), choice.cost)
                self._singles.append(Stack(path, choice, kit))
                self._lay_out(choice, (*path, choice))
            elif not _holds_models(choice) or not _is_bundle(choice):
                self._limited.append(choice)
                self._open.append((path, choice))

    def _least_cost(self) -> float:
        """A bound from below, which spares solving for bundles of the wrong size."""
        if self._size is None:
            return 0
        is_firm = all(choice.most_is_firm and choice.least_is_firm for choice in self._limited)
        groups = [
            c for c in self._limited if c.offer.is_group and any(m.is_model for m in c.members())
        ]
        inner = {member for group in groups for member in group.walk() if member is not group}
        parts = [choice for choice in (*groups, *self._counted) if choice not in inner]
        least, most = sum(c.least for c in parts), sum(c.most for c in parts)
        return _LIMIT * max(least - self._size, self._size - most, 0) * is_firm

    def solve(self, budget: Budget) -> Reading:
        stacks = [
            Stack(path, choice, kit)
            for path, choice in self._open
            for kit in kits_of(choice, budget)
        ]
        targets = self._targets()
        places = {key: place for place, key in enumerate(targets)}
        shifted = list(targets.values())
        for single in self._singles:
            for key, number in self._adds(single).items():
                if key in places:
                    least, most, short, over = shifted[places[key]]
                    shifted[places[key]] = Target(least - number, most - number, short, over)
        columns = [
            Column(
                tuple((places[k], n) for k, n in self._adds(stack).items() if k in places),
                stack.kit.cost
                + _NESTED * len(stack.holders)
                + self._unarmed(stack)
                + _LIMIT * self._clashes(stack),
                self._is_likely(stack),
            )
            for stack in stacks
        ]
        search = Search(shifted, columns, budget)
        counts = search.run()
        chosen = [s._replace(number=n) for s, n in zip(stacks, counts, strict=True) if n]
        missing = Counter({want: want.count for want in self._totals.wants})
        for stack in (*self._singles, *chosen):
            missing.subtract({want: n * stack.number for want, n in stack.kit.gives})
        cost = search.cost + sum(single.kit.cost for single in self._singles)
        return Reading([*self._singles[1:], *chosen], cost, +missing)

    def _targets(self) -> dict[object, Target]:
        targets: dict[object, Target] = {}
        for want in self._totals.wants:
            # What cannot all be had is better short of a common item than of a rare one.
            most = want.count if want.exact else math.inf
            weights = (_MISPLACED, 1) if want.is_basic else (_MISSING + 5 / want.count, _SURPLUS)
            targets[want] = Target(want.count, most, *weights)
        for choice in self._limited:
            least = 0 if choice.is_hidden else choice.least
            short = _LIMIT if choice.least_is_firm else _LOOSE_LIMIT + 4 * (self._size is None)
            over = _LIMIT if choice.most_is_firm else _LOOSE_LIMIT
            targets[choice] = Target(least, choice.most, short, over)
        for clash in self._lessons.clashes:
            targets[clash] = Target(0, len(clash) - 1, 0, _LIMIT)
        caps, floors = self._lessons.caps, self._lessons.floors
        for key in self._keys:
            targets[key] = Target(floors.get(key, 0), caps.get(key, math.inf), _LIMIT, _LIMIT)
        if self._size is not None:
            targets["size"] = Target(self._size, self._size, _SIZE, _SIZE)
        weight = _SECTION if _is_complete(self._totals, self._stated_size) else _MISSING
        for kin in self._kin.values():
            count = sum(s.count or 1 for s in kin)
            most = count if all(s.count for s in kin) else math.inf
            targets[kin[0]] = Target(count, most, weight, weight)
            for want, number in sum((s.gear for s in kin), Counter()).items():
                targets[kin[0], want] = Target(number, math.inf, _MISPLACED, 0)
        return targets

    def _adds(self, stack: Stack) -> Counter[object]:
        choice, adds = stack.choice, Counter[object]()
        adds[choice] = 1
        adds.update(clash for clash in self._lessons.clashes if choice.offer in clash)
        adds.update(c for c in self._limited if c.offer in choice.offer.groups)
        model = next((c for c in (*stack.holders, choice) if c.is_model), None)
        section = self._sections.get(model.offer) if model else None
        lead = section and self._kin[_meaning(section)][0]
        for want, number in stack.kit.gives:
            adds[want] += number
            adds[lead, want] += number
        if choice.is_model:
            adds[lead] += 1
            adds["size"] += choice in self._counted
        if self._keys:
            for inner, number in (stack.kit.counts() + Counter([choice])).items():
                adds.update({k: number for k in self._keys if k in inner.offer.keys_with_traits})
        return adds

    def _is_likely(self, stack: Stack) -> bool:
        """Whether a model has no more than its share of what its line's models have."""
        if self._clashes(stack) or any(c.offer in self._lessons.hidden for c in stack.kit.counts()):
            return False
        section = self._sections.get(stack.choice.offer)
        if section is None:
            return True
        for want, number in stack.kit.gives:
            if not section.gear[want] and want in self._given_to_the_unit:
                return False
            if section.count and number > max(math.ceil(section.gear[want] / section.count), 1):
                return False
        return True

    def _clashes(self, stack: Stack) -> int:
        offers = {choice.offer for choice in stack.kit.counts()} if self._lessons.clashes else set()
        return sum(clash <= offers for clash in self._lessons.clashes)

    def _unarmed(self, stack: Stack) -> float:
        """An option with no count, which each model could take, is meant for them all."""
        if not stack.choice.is_model:
            return 0
        optional = {want for c in stack.choice.members() if not c.least for want in c.gives}
        lacking = optional - {want for want, _ in stack.kit.gives}
        return _NOT_FOR_ALL * sum(not want.exact for want in lacking)


def _is_bundle(choice: Choice) -> bool:
    return choice.most == 1 or any(group.written_range[1] == 1 for group in choice.offer.groups)


def _meaning(section: Section) -> object:
    return section.models[0] if section.models else section.name


def _is_complete(totals: Totals, size: int | None) -> bool:
    """Whether the lines that count models count all of them."""
    if size is not None:
        return sum(section.count or 1 for section in totals.sections) >= size
    armed = [section for section in totals.sections if section.gear]
    return any(section.count for section in armed) or len(armed) > 1


def _assign(totals: Totals, models: list[Choice], size: int | None) -> dict[EntryOffer, Section]:
    """The line under which the text would count each kind of model."""
    sections, found = totals.sections, {}
    for model in models:
        offer = model.offer
        named = [s for s in sections if offer in s.models]
        if named:
            found[offer] = min(
                named, key=lambda s: (s.models[0].name != offer.name, -(s.count or 1))
            )
        elif _is_complete(totals, size):
            is_one = model.least == model.most == 1
            loose = [s for s in sections if not s.is_specific]
            able = [s for s in loose if not s.models or (not is_one and (s.count or 1) > 1)]
            able = able or ([] if is_one else loose)
            if able:
                found[offer] = max(able, key=lambda s: _kinship(s, model))
    return found


def _kinship(section: Section, model: Choice) -> tuple[object, ...]:
    is_one = model.least == model.most == 1
    return (
        is_one and (section.count or 1) == 1,
        overlap(section.name, model.offer.name.partition(" w/")[0]),
        section.count or 1,
    )


def _size(
    totals: Totals, sections: dict[EntryOffer, Section], models: list[Choice], size: int | None
) -> tuple[int | None, list[Choice]]:
    """How many models the text gives, and which kinds it counts."""
    listed = sum(section.count or 1 for section in totals.sections)
    if size is not None:
        return max(size, listed), models
    if not _is_complete(totals, None):
        return None, []
    is_closed = all(section.is_specific for section in totals.sections)
    return listed, [model for model in models if is_closed or model.offer in sections]
