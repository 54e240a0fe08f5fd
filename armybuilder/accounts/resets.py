"""One-time links that set a new password."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import Http404, HttpRequest
from django.urls import reverse

from armybuilder.lists.links import public_url


def reset_link(request: HttpRequest, user: User) -> str:
    token = default_token_generator.make_token(user)
    return public_url(request, reverse("reset-password", args=[user.pk, token]))


def user_to_reset(user_id: int, token: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not default_token_generator.check_token(user, token):
        raise Http404(
            "This link to reset a password has been used, has expired or is cut off. "
            "Ask for a new one."
        )
    return user
