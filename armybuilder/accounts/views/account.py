"""The account's page, its email address, and deleting everything."""

import secrets

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import players
from armybuilder.accounts.forms import ConfirmedForm, EmailForm, GuestDeletionForm
from armybuilder.accounts.views.pages import (
    charge_password,
    for_accounts,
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
@for_accounts
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = EmailForm(user, posted(request), initial={"email": user.email})
    if not form.is_valid():
        return form_page(request, "email", form)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, f"Your email address is {'saved' if user.email else 'removed'}.")
    return redirect("account")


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
