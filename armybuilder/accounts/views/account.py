"""The account's page, and deleting everything."""

import secrets

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import players
from armybuilder.accounts.forms import ConfirmedForm, GuestDeletionForm
from armybuilder.accounts.views.pages import (
    charge_password,
    form_page,
    form_view,
    posted,
)
from armybuilder.lists import access


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    browser = access.this_browser(request).select_related("player__user").first()
    if browser is None:
        return render(request, "accounts/guest.html")
    player = browser.player
    context = {
        "player": player,
        "browser": browser,
        "others": player.browsers.count() - 1,
        "key": secrets.token_hex(16),
    }
    return render(request, f"accounts/{'account' if player.user else 'guest'}.html", context)


@form_view
def delete(request: HttpRequest) -> HttpResponse:
    player = access.known_player(request)
    if player is None:
        return redirect("account")
    user = player.user
    if user and players.is_last_admin(user):
        return form_page(request, "delete", None)
    if user:
        charge_password(request, user.username)
    form = ConfirmedForm(user, posted(request)) if user else GuestDeletionForm(posted(request))
    if not form.is_valid():
        return form_page(request, "delete", form, player=player, lists=player.lists.count())
    if request.user == user:
        logout(request)
    players.erase(player)
    messages.success(request, "Everything of yours has been deleted.")
    return access.forget(request, redirect("account"))
