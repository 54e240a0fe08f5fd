"""What a player does not own. It holds for all their lists of one game, and is in none of them."""

from django.db.models import QuerySet

from armybuilder.lists.models import Exclusion
from armybuilder.lists.store import Saved
from rules.planner import Wishes

MAX_EXCLUSIONS = 2_000
TOO_MANY = f"At most {MAX_EXCLUSIONS:,} things in one game can be marked as not owned."


def exclusions(saved: Saved) -> QuerySet[Exclusion]:
    mine = Exclusion.objects.filter(player=saved.army_list.owner_id, game=saved.army.game)
    return mine.order_by("name", "pk")


def not_owned(saved: Saved) -> frozenset[str]:
    return frozenset(exclusions(saved).order_by().values_list("entry", flat=True))


def wishes(saved: Saved) -> Wishes:
    return Wishes(excluded=not_owned(saved), keep_waived=True)
