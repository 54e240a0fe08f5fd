"""Making, revoking and following a guest's recovery link."""

import secrets

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.accounts import recovery
from armybuilder.accounts.closing import belongings
from armybuilder.accounts.forms import OwnLinkForm
from armybuilder.accounts.views.pages import form_page, form_view, posted
from armybuilder.lists import access, links
from armybuilder.lists.models import Player
from armybuilder.throttle.limits import SIGN_IN, throttled
from rules.errors import InputError

_NAMES_SHOWN = 5


def _guest(request: HttpRequest) -> Player:
    player = access.known_player(request)
    if player is None:
        raise InputError("This browser has no lists yet, so it has no recovery link.")
    if player.user_id:
        raise InputError("An account has no recovery link. Sign in on the other browser.")
    return player


@require_POST
@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    key = request.POST.get("key") or secrets.token_hex(16)
    url = recovery.make_link(request, _guest(request), key)
    context = {"url": url, "qr": links.qr_code(url), "reach": links.reach(url)}
    return render(request, "accounts/recovery_link.html", context)


@require_POST
def revoke_link(request: HttpRequest) -> HttpResponse:
    recovery.revoke_link(_guest(request))
    messages.success(request, "The recovery link no longer works.")
    return redirect("account")


@require_POST
def disconnect_others(request: HttpRequest) -> HttpResponse:
    player = _guest(request)
    # Or they could come straight back.
    recovery.revoke_link(player)
    recovery.disconnect_others(request, player)
    messages.success(request, "Only this browser has your lists now, and the link is revoked.")
    return redirect("account")


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    player, brought = _guest(request), access.this_browser(request).get().brought
    if brought is None:
        raise InputError("This browser has left already, or did not come by a recovery link.")
    if not player.recovery_hash and player.browsers.count() == 1:
        raise InputError("No other browser or link has these lists, so leaving would lose them.")
    recovery.leave(request, player, brought)
    messages.success(request, "This browser has only what it had before the link.")
    return access.clear_offline_copies(redirect("my-lists"))


@form_view
@throttled(SIGN_IN)
def recover(request: HttpRequest, token: str) -> HttpResponse:
    linked, here = recovery.player_of(token), access.known_player(request)
    if here == linked:
        messages.success(request, "The recovery link works, and this browser has its lists.")
        return redirect("my-lists")
    own = here.lists.count() if here else 0
    form = (OwnLinkForm if belongings(here) else forms.Form)(posted(request))
    if form.is_valid():
        recovery.follow_link(request, linked)
        messages.success(request, "Your lists are here.")
        return access.remember(request, redirect("my-lists"))
    lists = linked.lists.filter(deleted=None).order_by("-updated")
    names = list(lists.values_list("name", flat=True))
    shown, more = names[:_NAMES_SHOWN], len(names[_NAMES_SHOWN:])
    return form_page(request, "recover", form, names=shown, more=more, here=here, own=own)
