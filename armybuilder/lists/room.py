"""Whether there is room to store something. Each check names its limit, and the way on."""

import hashlib
import math
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Count, Sum
from django.http import HttpRequest

from armybuilder.common import sql
from armybuilder.lists import limits
from armybuilder.lists.models import ArmyList, OversizeList, Player
from armybuilder.throttle.limits import charge, charge_to
from rules.army.model import Army, walk
from rules.errors import InputError

# What a list can gain by being copied or loaded back: a longer name, or longer refs for its parts.
_SLACK_BYTES = 20_000


class Size(NamedTuple):
    parts: int
    bytes: int

    @classmethod
    def of(cls, army: Army) -> "Size":
        return cls(sum(1 for _ in walk(army)), len(msgspec.json.encode(army)))

    @property
    def is_oversize(self) -> bool:
        return self.parts > limits.MAX_PARTS or self.bytes > limits.MAX_LIST_BYTES


def fingerprint(army: Army) -> str:
    """The same for a list and for what its exports load back as."""
    picks = sorted((part.key, getattr(part, "count", 1)) for part in walk(army))
    return hashlib.sha256(ascii(picks).encode()).hexdigest()


def note_oversize(before: Army, army: Army, size: Size) -> None:
    """An edit of an oversize list inherits its allowance, which can never grow that way."""
    if held := OversizeList.objects.filter(pk=fingerprint(before)).first():
        most = min(size.bytes, held.size)
        row, _ = OversizeList.objects.get_or_create(pk=fingerprint(army), defaults={"size": most})
        OversizeList.objects.filter(pk=row.pk, size__lt=most).update(size=most)


def allowance(army: Army) -> Size:
    """How large this list may come back: as the limits allow, or as the site has held it."""
    held = OversizeList.objects.filter(pk=fingerprint(army)).first()
    most = max(limits.MAX_LIST_BYTES, held.size if held else 0)
    return Size(Size.of(army).parts if held else 0, most + _SLACK_BYTES)


def check_size(army: Army) -> Size:
    """For a new list."""
    size = Size.of(army)
    if size.is_oversize:
        check_growth(size, allowance(army))
    return size


def check_growth(size: Size, *earlier: Size) -> None:
    """A list stays within the limits, or within a size that it has had."""
    if size.parts > max(limits.MAX_PARTS, *(other.parts for other in earlier)):
        raise InputError(
            f"A list can hold at most {limits.MAX_PARTS:,} detachments, units and options, and "
            f"this would have {size.parts:,}. Remove some, or make two lists of it."
        )
    if size.bytes > max(limits.MAX_LIST_BYTES, *(other.bytes for other in earlier)):
        raise InputError(
            f"A list can take at most {limits.MAX_LIST_BYTES // 1000:,} KB, and this would take "
            f"{math.ceil(size.bytes / 1000):,} KB. Shorten its notes, or make two lists of it."
        )


def _check_bytes(stored: int) -> None:
    if stored > limits.MAX_PLAYER_BYTES:
        raise InputError(
            "Your lists and their histories can take at most "
            f"{limits.MAX_PLAYER_BYTES // 10**6:,} MB. Delete some for good, from the bin. To keep "
            "one without its history, export it first and import it afterwards."
        )


def check_new_list(owner: Player, stored_bytes: int) -> None:
    """Call it in the transaction that stores the list: it locks the owner."""
    Player.objects.select_for_update().get(pk=owner.pk)
    has = owner.lists.aggregate(lists=Count("pk"), stored=Sum("stored_bytes", default=0))
    if has["lists"] >= limits.MAX_LISTS:
        raise InputError(
            f"You can have at most {limits.MAX_LISTS:,} lists, with those in the bin. "
            "Delete some for good, from the bin."
        )
    _check_bytes(has["stored"] + stored_bytes)


def _check_versions(number: int) -> None:
    if number > limits.MAX_VERSIONS:
        raise InputError(
            f"A list's history can have at most {limits.MAX_VERSIONS:,} versions. "
            "Duplicate it in My lists, and go on with the copy."
        )


def check_history(army_list: ArmyList, number: int, size: Size) -> None:
    """For one more version, which would have that number."""
    _check_versions(number)
    check_more_bytes(army_list, size.bytes)


def _owners_bytes(army_list: ArmyList) -> int:
    query = "SELECT SUM(stored_bytes) FROM lists_armylist WHERE owner_id = %s"
    return int(sql.rows(query, army_list.owner_id)[0][0] or 0)


def check_more_bytes(army_list: ArmyList, more: int) -> None:
    _check_bytes(_owners_bytes(army_list) + more)


def check_shrinking(army_list: ArmyList, number: int) -> None:
    """An edit that makes a list smaller has twice the room, since it too adds a version."""
    _check_versions(math.ceil(number / 2))
    _check_bytes(_owners_bytes(army_list) // 2)


def check_new_link(army_list: ArmyList) -> None:
    if army_list.links.count() >= limits.MAX_LINKS:
        raise InputError(
            f"A list can have at most {limits.MAX_LINKS:,} links, with those that were revoked. "
            "Duplicate it in My lists, and share the copy."
        )


def check_new_event(owner: Player) -> None:
    if owner.events.count() >= limits.MAX_EVENTS:
        raise InputError(
            f"You can have at most {limits.MAX_EVENTS:,} events. Download the CSV of one that is "
            "over, and delete it."
        )


def check_new_battle(player: Player) -> None:
    """For one that is over, or is with a list that is not the player's own."""
    if (
        player.battles.exclude(army_list__owner=player, set_aside=False).count()
        >= limits.MAX_BATTLES
    ):
        raise InputError(
            f"You can keep at most {limits.MAX_BATTLES:,} games that are over, or are with lists "
            "that are not yours. Remove some from a list's record."
        )


@transaction.atomic
def charge_edit(request: HttpRequest, player_id: int | None, army: Army) -> None:
    """Counts an edit by the size of its list, as that decides its time and what it stores."""
    size = Size.of(army)
    cost = math.ceil(max(size.parts / limits.PARTS_PER_EDIT, size.bytes / limits.BYTES_PER_EDIT))
    if player_id:
        charge_to(f"player {player_id}", limits.PLAYER_EDITS, cost)
    charge(request, limits.ADDRESS_EDITS, cost=cost)
