"""What a player does not own. It holds for all their lists of one game, and is in none of them."""

from django.db.models import QuerySet

from armybuilder.common import sql
from armybuilder.lists.models import Exclusion
from armybuilder.lists.store import Saved
from rules.planner import Wishes

MAX_EXCLUSIONS = 2_000
TOO_MANY = f"At most {MAX_EXCLUSIONS:,} things in one game can be marked as not owned."


def exclusions(saved: Saved) -> QuerySet[Exclusion]:
    mine = Exclusion.objects.filter(player=saved.army_list.owner_id, game=saved.army.game)
    return mine.order_by("name", "pk")


def not_owned(saved: Saved) -> frozenset[str]:
    query = "SELECT entry FROM lists_exclusion WHERE player_id = %s AND game = %s"
    return frozenset(row[0] for row in sql.rows(query, saved.army_list.owner_id, saved.army.game))


def wishes(saved: Saved) -> Wishes:
    return Wishes(excluded=not_owned(saved), keep_waived=True)
