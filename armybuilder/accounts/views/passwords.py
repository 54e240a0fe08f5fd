"""Changing a password, and resetting a forgotten one."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.accounts import mail, players, resets
from armybuilder.accounts.forms import ChangePasswordForm, NewPasswordForm
from armybuilder.accounts.views.pages import for_accounts, form_page, form_view, posted
from armybuilder.lists import access
from armybuilder.throttle.limits import MAIL, SIGN_IN, throttled


@form_view
@for_accounts
def change(request: HttpRequest, user: User) -> HttpResponse:
    form = ChangePasswordForm(user, posted(request))
    if not form.is_valid():
        return form_page(request, "password", form)
    in_admin = request.user == user
    players.sign_in(request, form.save())
    if in_admin:
        update_session_auth_hash(request, user)
    messages.success(request, "Your password is changed, and other browsers are signed out.")
    return access.remember(request, redirect("account"))


@form_view
@throttled(MAIL)
def forgotten(request: HttpRequest) -> HttpResponse:
    if not mail.can_mail():
        return form_page(request, "forgotten", None)
    form = PasswordResetForm(posted(request))
    if not form.is_valid():
        return form_page(request, "forgotten", form)
    for user in form.get_users(form.cleaned_data["email"]):
        if mail.is_confirmed(user):
            subject, link = "Reset your Army Builder password", resets.reset_link(request, user)
            mail.mail_link(user, subject, "accounts/reset_mail.txt", link)
    # The same for every address, so that nobody learns who has an account.
    messages.success(
        request,
        "If an account has confirmed that address, a link is on its way. If none comes, ask an "
        "admin of this site for one.",
    )
    return redirect("sign-in")


@form_view
@throttled(SIGN_IN)
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """Django's own view keeps the token in a session, which would make a row on a GET."""
    user = resets.user_to_reset(user_id, token)
    form = NewPasswordForm(user, posted(request))
    if not form.is_valid():
        return form_page(request, "reset", form, username=user.username)
    form.save()
    messages.success(request, f"The password of {user.username} is changed. Sign in with it.")
    return redirect("sign-in")
