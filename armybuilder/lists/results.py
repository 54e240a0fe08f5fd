"""How a list's games have ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

from armybuilder.lists.models import ArmyList, Battle


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """What is stored of a game that is over, beside its log."""

    # None for one that was left unfinished, or had no score.
    result: Literal["won", "lost", "drew"] | None = None
    opponent: Annotated[str, msgspec.Meta(max_length=200)] = ""
    # The number of the version that was played. An example has none.
    version: int | None = None
    # Each score's name, with both sides' points in each turn.
    scores: dict[str, list[tuple[int, int]]] = {}

    @property
    def totals(self) -> tuple[int, int]:
        turns = [pair for pairs in self.scores.values() for pair in pairs]
        return sum(own for own, _ in turns), sum(their for _, their in turns)


def tally(results: Iterable[str | None]) -> str:
    """Such as "Won 3, lost 1"."""
    counts = Counter(results)
    parts = [f"{word} {counts[word]}" for word in ("won", "lost", "drew") if counts[word]]
    return ", ".join(parts or [f"played {counts.total()}"] * bool(counts)).capitalize()


def tallies(lists: Iterable[ArmyList]) -> dict[str, str]:
    """Of the owner's own games, by each list's id."""
    owners = {army_list.pk: army_list.owner_id for army_list in lists}
    games = Battle.objects.filter(army_list__in=list(owners), player__in={*owners.values()})
    results = defaultdict(list)
    for key, result in games.exclude(ended=None).values_list("army_list", "summary__result"):
        results[key].append(result)
    return {key: tally(each) for key, each in results.items()}
