"""Changing an account's email address, and confirming it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armybuilder.accounts import mail, players
from armybuilder.accounts.forms import ConfirmedForm, EmailForm
from armybuilder.accounts.views.pages import (
    charge_password,
    for_accounts,
    form_page,
    form_view,
    posted,
)
from armybuilder.throttle.limits import MAIL, TooManyRequestsError, charge


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Mails the link if one is needed. What led here stands, whether or not it can be sent."""
    if not mail.needs_confirming(user):
        return
    try:
        charge(request, MAIL)
    except TooManyRequestsError as error:
        messages.warning(request, f"The link that confirms your address was not sent. {error}")
        return
    subject, link = "Confirm your address for Army Builder", mail.confirmation_link(request, user)
    if mail.mail_link(user, subject, "accounts/confirm_mail.txt", link):
        messages.success(request, f"A link is on its way to {user.email}. Open it to confirm.")
    else:
        messages.warning(
            request,
            "The link that confirms your address was not sent, as the mail server did not take "
            "it. Check the address, or try again later.",
        )


@form_view
@for_accounts
def change(request: HttpRequest, user: User) -> HttpResponse:
    form = EmailForm(user, posted(request), initial={"email": user.email})
    if not form.is_valid():
        return form_page(request, "email", form)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, f"Your email address is {'saved' if user.email else 'removed'}.")
    ask_to_confirm(request, user)
    return redirect("account")


@require_POST
def send_link(request: HttpRequest) -> HttpResponse:
    user = players.signed_in_user(request)
    if user is None:
        return redirect("sign-in")
    ask_to_confirm(request, user)
    return redirect("account")


@form_view
def confirm(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """The link alone is not enough, or a mistyped address would give a stranger the account."""
    user = mail.user_to_confirm(user_id, token)
    signed_in = players.signed_in_user(request) == user
    if not mail.is_confirmed(user):
        if not signed_in:
            charge_password(request, user.username)
        form = forms.Form(posted(request)) if signed_in else ConfirmedForm(user, posted(request))
        if not form.is_valid():
            return form_page(request, "confirm", form, account=user)
        mail.confirm(user)
    messages.success(request, "Your email address is confirmed.")
    return redirect("account" if signed_in else "sign-in")
