"""A guest's recovery link, and the browsers that have used it."""

import re
from contextlib import suppress
from typing import Protocol

from django.db import transaction
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from armybuilder.accounts.closing import belongings, browser_goes, player_key
from armybuilder.accounts.players import merge
from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.lists import access, store
from armybuilder.lists.links import public_url
from armybuilder.lists.models import ArmyList, Player
from rules.errors import InputError

# Hexadecimal, so 128 bits.
_LENGTH = 32


class Copyable(Protocol):
    """An event, whose app builds on this one."""

    pk: str

    def copy_for(self, owner: Player) -> "Copyable": ...


def make_link(request: HttpRequest, player: Player, key: str) -> str:
    """Replaces the link. A form's `key` always gives the same one, so a reload spoils nothing."""
    seed = ascii((request.COOKIES[access.COOKIE], key))
    token = salted_hmac(__name__, seed, algorithm="sha256").hexdigest()[:_LENGTH]
    player.recovery_hash, player.recovery_made = access.hashed(token), timezone.now()
    player.save(update_fields=["recovery_hash", "recovery_made"])
    return public_url(request, reverse("recover", args=[token]))


def revoke_link(player: Player) -> None:
    player.recovery_hash = player.recovery_made = None
    player.save(update_fields=["recovery_hash", "recovery_made"])


def player_of(token: str) -> Player:
    # Notes and sentences leave punctuation at the end of a link.
    token = re.split(r"[^A-Za-z0-9]", token)[0]
    if len(token) < _LENGTH:
        raise Http404(
            f"This recovery link is cut off: its code has {len(token)} characters, and a whole "
            f"one has {_LENGTH}."
        )
    player = Player.objects.filter(recovery_hash=access.hashed(token)).first()
    if player is None:
        raise Http404(
            "This recovery link does not work. It was revoked, replaced or mistyped, or its lists "
            "have moved to an account or to another link. If you have an account, sign in."
        )
    return player


@transaction.atomic
def follow_link(request: HttpRequest, linked: Player) -> None:
    here = access.known_player(request)
    if here == linked:
        return
    if here and here.user_id:
        merge(linked, here)
        return
    brought = belongings(here)
    if here:
        merge(here, linked)
    access.become(request, linked, brought)


@transaction.atomic
def disconnect_others(request: HttpRequest, player: Player) -> None:
    """Each keeps a copy of what it came with, so that neither side loses anything."""
    for browser in player.browsers.exclude(pk__in=access.this_browser(request)):
        lists = player.lists.filter(pk__in=browser.brought or [])
        events = player.events.filter(pk__in=browser.brought or [])
        if not (lists or events):
            browser.delete()
            continue
        browser_goes(browser)
        browser.player, browser.brought = Player.objects.create(), None
        browser.save()
        for event in events:
            keep_copy(event, browser.player)
        for army_list in lists:
            keep_copy(army_list, browser.player)


def keep_copy(row: ArmyList | Copyable, owner: Player) -> None:
    if not isinstance(row, ArmyList):
        record(Kind.COPIED, row.pk, heir=row.copy_for(owner).pk)
        return
    # A list that cannot be opened must not keep a stranger connected.
    with suppress(InputError):
        saved = store.newest(row)
        copy = store.create(owner, saved.army, saved.game, "Kept in this browser")
        copy.deleted = row.deleted
        copy.save(update_fields=["deleted"])
        record(Kind.COPIED, row.pk, heir=copy.pk)


@transaction.atomic
def leave(request: HttpRequest, player: Player, brought: list[str]) -> None:
    """Undoes following a link: this browser goes its own way with what it came with."""
    alone = Player.objects.create()
    player.lists.filter(pk__in=brought).update(owner=alone)
    player.events.filter(pk__in=brought).update(owner=alone)
    player.battles.filter(army_list__in=brought).update(player=alone)
    record(Kind.MOVED, *belongings(alone), heir=player_key(alone))
    record(
        Kind.BROWSER,
        *access.this_browser(request).values_list("pk", flat=True),
        heir=player_key(player),
    )
    # The cookie stays. A new one would be the only key, and its answer may never arrive.
    if not access.this_browser(request).filter(player=player).update(player=alone, brought=None):
        raise InputError("This browser has left already.")
