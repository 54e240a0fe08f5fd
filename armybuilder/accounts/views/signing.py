"""Signing up, in and out."""

from django.contrib import admin, messages
from django.contrib.auth import logout
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armybuilder.accounts import players
from armybuilder.accounts.forms import SignInForm, SignUpForm
from armybuilder.accounts.views.addresses import ask_to_confirm
from armybuilder.accounts.views.pages import charge_password, form_page, form_view, posted
from armybuilder.lists import access
from armybuilder.throttle.limits import SIGN_IN, throttled
from rules.words import counted


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    if adopted := players.sign_in(request, user):
        messages.success(request, f"Moved {counted(adopted, 'list')} into your account.")
    return access.remember(request, redirect("my-lists"))


@form_view
@throttled(SIGN_IN)
def sign_up(request: HttpRequest) -> HttpResponse:
    if players.signed_in_user(request):
        return redirect("account")
    form = SignUpForm(posted(request))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = form.save()
        except IntegrityError:
            form.add_error("username", "Somebody has just taken that username.")
        else:
            ask_to_confirm(request, user)
            return _enter(request, user)
    return form_page(request, "sign_up", form, lists=access.own_lists(request).count())


@form_view
def sign_in(request: HttpRequest) -> HttpResponse:
    if players.signed_in_user(request):
        return redirect("account")
    charge_password(request, request.POST.get("username", ""))
    form = SignInForm(request, posted(request))
    if form.is_valid():
        return _enter(request, form.get_user())
    return form_page(request, "sign_in", form, lists=access.own_lists(request).count())


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest has no way back in, so a stale tab must not sign one out.
    if not players.signed_in_user(request):
        return redirect("account")
    logout(request)
    messages.success(request, "You are signed out. Your lists are safe in your account.")
    return access.forget(request, redirect("account"))


def admin_login(request: HttpRequest) -> HttpResponse:
    charge_password(request, request.POST.get("username", ""))
    return admin.site.login(request)
