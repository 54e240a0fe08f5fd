"""Filling a database with other people's lists."""

from typing import Any

from django.db import connection, transaction

from armybuilder.lists.access import hashed
from armybuilder.lists.models import ArmyList, Browser, ListVersion, Player, ShareLink, new_token

_LISTS_EACH = 5
_BATCH = 1_000


def _fields(row: Any, *left_out: str) -> dict[str, Any]:
    kept = (f for f in row._meta.concrete_fields if not f.primary_key and f.name not in left_out)
    return {field.attname: getattr(row, field.attname) for field in kept}


def grow_to(lists: int, like: ArmyList) -> None:
    """Adds copies of a list, five to a player, each with one version and its link."""
    head, first = _fields(like, "owner"), _fields(like.versions.get(number=1), "army_list")
    while (missing := min(lists - ArmyList.objects.count(), _BATCH)) > 0:
        with transaction.atomic():
            owners = Player.objects.bulk_create(Player() for _ in range(missing // _LISTS_EACH + 1))
            Browser.objects.bulk_create(Browser(pk=hashed(new_token()), player=o) for o in owners)
            rows = ArmyList.objects.bulk_create(
                ArmyList(owner=owners[number // _LISTS_EACH], **head) for number in range(missing)
            )
            ListVersion.objects.bulk_create(ListVersion(army_list=row, **first) for row in rows)
            ShareLink.objects.bulk_create(ShareLink(army_list=row) for row in rows)
    if connection.vendor == "postgresql":
        # Its own clean-up would otherwise run during the measurement.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
