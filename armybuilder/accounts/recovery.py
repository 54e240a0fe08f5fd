"""A guest's recovery link, and the browsers that have used it."""

import re
from contextlib import suppress

from django.db import transaction
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from armybuilder.accounts.players import merge
from armybuilder.lists import access, store
from armybuilder.lists.links import public_url
from armybuilder.lists.models import Player
from rules.errors import InputError

# Hexadecimal, so 128 bits.
_LENGTH = 32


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


def belongings(player: Player | None) -> list[str]:
    """The ids of a player's lists and events."""
    kinds = (player.lists, player.events) if player else ()
    return [key for rows in kinds for key in rows.values_list("pk", flat=True)]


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
        browser.player, browser.brought = Player.objects.create(), None
        browser.save()
        for event in events:
            event.copy_for(browser.player)
        for army_list in lists:
            # A list that cannot be opened must not keep a stranger connected.
            with suppress(InputError):
                saved = store.newest(army_list)
                copy = store.create(browser.player, saved.army, saved.game, "Kept in this browser")
                copy.deleted = army_list.deleted
                copy.save(update_fields=["deleted"])


@transaction.atomic
def leave(request: HttpRequest, player: Player, brought: list[str]) -> None:
    """Undoes following a link: this browser goes its own way with what it came with."""
    alone = Player.objects.create()
    player.lists.filter(pk__in=brought).update(owner=alone)
    player.events.filter(pk__in=brought).update(owner=alone)
    player.battles.filter(army_list__in=brought).update(player=alone)
    # The cookie stays. A new one would be the only key, and its answer may never arrive.
    if not access.this_browser(request).filter(player=player).update(player=alone, brought=None):
        raise InputError("This browser has left already.")
