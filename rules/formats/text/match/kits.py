"""The ways in which one model, or one of any option, can be equipped within its limits."""

from collections import Counter
from itertools import combinations_with_replacement, islice
from typing import NamedTuple

from rules.formats.text.match.choices import Choice
from rules.formats.text.match.search import Budget
from rules.formats.text.match.totals import WantedOption

_MAX_KITS = 150
_MAX_COPIES = 12


class Kit(NamedTuple):
    # Each option with its number and its own kit.
    picks: tuple[tuple[Choice, int, "Kit"], ...] = ()
    gives: tuple[tuple[WantedOption, int], ...] = ()
    cost: float = 0

    @property
    def size(self) -> int:
        return sum(number for _, number, _ in self.picks)

    def plus(self, other: "Kit") -> "Kit":
        gives = dict(self.gives)
        for want, number in other.gives:
            gives[want] = gives.get(want, 0) + number
        return Kit(self.picks + other.picks, tuple(gives.items()), self.cost + other.cost)

    def counts(self) -> Counter[Choice]:
        """Of each option at any depth."""
        found: Counter[Choice] = Counter()
        for choice, number, kit in self.picks:
            found[choice] += number
            found.update({inner: n * number for inner, n in kit.counts().items()})
        return found


def kits_of(choice: Choice, budget: Budget) -> list[Kit]:
    """What it gives and costs itself is included."""
    own = Kit((), tuple(choice.gives.items()), choice.cost)
    return [own.plus(kit) for kit in _together(choice.inside, float("inf"), budget)]


def _together(choices: list[Choice], most: float, budget: Budget) -> list[Kit]:
    kits = [Kit()]
    for choice in choices:
        ways = _ways(choice, budget)
        budget.left -= len(kits) * len(ways)
        joined = [kit.plus(way) for kit in kits for way in ways if kit.size + way.size <= most]
        kits = _best(joined, by_size=most < float("inf")) or kits
    return kits


def _ways(choice: Choice, budget: Budget) -> list[Kit]:
    most = choice.most if choice.most_is_firm else float("inf")
    if choice.offer.is_group:
        kits = _together(choice.inside, min(most, 10**6), budget)
        return [kit for kit in kits if kit.size >= choice.least] or kits
    wanted = max((want.count for want in choice.reach), default=0)
    # A filler is only there to make up its group's minimum.
    filling = max((int(g.written_range[0]) for g in choice.offer.groups), default=0)
    top = int(min(most, max(wanted, choice.least, filling, 1), max(choice.least, _MAX_COPIES)))
    fewest = choice.least if choice.least_is_firm and not choice.is_hidden else 0
    kits, ways = kits_of(choice, budget), []
    for number in range(fewest, max(top, fewest) + 1):
        for mix in islice(combinations_with_replacement(kits, number), _MAX_KITS):
            way = Kit()
            for kit, copies in Counter(mix).items():
                gives = tuple((want, n * copies) for want, n in kit.gives)
                way = way.plus(Kit(((choice, copies, kit),), gives, kit.cost * copies))
            ways.append(way)
    return _best(ways, by_size=True)


def _best(kits: list[Kit], by_size: bool) -> list[Kit]:
    """The cheapest of those that give the same, and no more than can be searched."""
    distinct: dict[object, Kit] = {}
    for kit in sorted(kits, key=lambda kit: kit.cost):
        distinct.setdefault((frozenset(kit.gives), by_size and kit.size), kit)
    if len(distinct) <= _MAX_KITS:
        return list(distinct.values())

    def fit(kit: Kit) -> int:
        return sum(1 if number <= want.count else -number for want, number in kit.gives)

    ranked = sorted(distinct.values(), key=fit, reverse=True)
    # The plainest are what most of a squad has.
    return list(dict.fromkeys([*list(distinct.values())[:10], *ranked[: _MAX_KITS - 10]]))
