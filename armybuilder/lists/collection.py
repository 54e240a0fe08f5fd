"""How many of each unit a player owns. It holds for all their lists of a game, and is in none."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from armybuilder.common import sql
from armybuilder.lists.models import Holding
from armybuilder.lists.store import Saved
from rules.errors import InputError
from rules.planner import Wishes
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting

MAX_HOLDINGS = 2_000
MAX_OWNED = 999
TOO_MANY = f"A collection can have at most {MAX_HOLDINGS:,} kinds of unit in one game."

# By the id of the entry.
Owned = dict[str, int]


class Lack(NamedTuple):
    name: str
    needed: int
    owned: int


def holdings(saved: Saved) -> QuerySet[Holding]:
    mine = Holding.objects.filter(player=saved.army_list.owner_id, game=saved.army.game)
    return mine.order_by("name", "pk")


def owned(saved: Saved) -> Owned:
    query = 'SELECT entry, "count" FROM lists_holding WHERE player_id = %s AND game = %s'
    return dict(sql.rows(query, saved.army_list.owner_id, saved.army.game))


@transaction.atomic
def set_owned(saved: Saved, counts: dict[str, tuple[str, int | None]]) -> None:
    """Takes each entry's name and count. None takes it out of the collection."""
    holdings(saved).filter(entry__in=[e for e, (_, n) in counts.items() if n is None]).delete()
    player, game = saved.army_list.owner_id, saved.army.game
    rows = [
        Holding(player_id=player, game=game, entry=entry, name=name, count=count)
        for entry, (name, count) in counts.items()
        if count is not None
    ]
    unique = ["player", "game", "entry"]
    Holding.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=unique, update_fields=["count"]
    )
    if holdings(saved).count() > MAX_HOLDINGS:
        raise InputError(TOO_MANY)


def ownable(report: Report) -> list[Node]:
    """Its units, and the detachments that are bought whole."""
    return [
        item
        for item in report.items
        if item.known and not (item.is_frame if item.detachment is item else is_army_setting(item))
    ]


def lacks(report: Report, collection: Owned) -> tuple[list[Lack], set[str]]:
    """What the list needs more of than is owned, and the refs of the copies that are too many."""
    used, names, refs = Counter[str](), dict[str, str](), set[str]()
    for item in (item for item in report.items if item.offer.id in collection):
        used[item.offer.id] += item.number
        if used[item.offer.id] > collection[item.offer.id]:
            names[item.offer.id] = item.name
            refs.add(item.ref)
    return [Lack(name, used[entry], collection[entry]) for entry, name in names.items()], refs


def wishes(saved: Saved, only_owned: bool = False) -> Wishes:
    return Wishes(owned=owned(saved), only_owned=only_owned, keep_waived=True)
