"""Confirming an address. A password reset is mailed only to one that was confirmed."""

import logging

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import send_mail
from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from armybuilder.accounts.models import Account
from armybuilder.lists.links import public_url

logger = logging.getLogger(__name__)


class _Tokens(PasswordResetTokenGenerator):
    key_salt = __name__

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Unlike a reset link, this one outlasts a sign-in."""
        return ascii((user.pk, user.date_joined.timestamp(), user.email, timestamp))


def can_mail() -> bool:
    """Without a public address, a link would be built on whatever host the request named."""
    return bool(settings.EMAIL_URL and settings.PUBLIC_URL)


def is_confirmed(user: User) -> bool:
    return (
        bool(user.email) and Account.objects.filter(user=user, confirmed_email=user.email).exists()
    )


def needs_confirming(user: User | None) -> bool:
    return bool(user and user.email and can_mail() and not is_confirmed(user))


def confirmation_link(request: HttpRequest, user: User) -> str:
    return public_url(request, reverse("confirm-email", args=[user.pk, _Tokens().make_token(user)]))


def user_to_confirm(user_id: int, token: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not _Tokens().check_token(user, token):
        raise Http404(
            "This link to confirm an address has expired or is cut off, or the address has "
            "changed. Your account's page can send a new one."
        )
    return user


def confirm(user: User) -> None:
    Account.objects.filter(user=user).update(confirmed_email=user.email)


def mail_link(user: User, subject: str, template: str, link: str) -> bool:
    """Says whether the mail server took it."""
    body = render_to_string(template, {"username": user.username, "link": link})
    try:
        send_mail(subject, body, None, [user.email])
    except OSError as error:
        # Its text can quote the address.
        logger.error("The server in EMAIL_URL did not take a mail: %s", type(error).__name__)
        return False
    return True
