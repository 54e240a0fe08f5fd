"""What the account pages have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.players import signed_in_user
from armybuilder.accounts.usernames import folded
from armybuilder.throttle.limits import SIGN_IN, SIGN_IN_AS, View, charge


def form_view(view: View) -> View:
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest, name: str, form: BaseForm | None, **context: Any
) -> HttpResponse:
    status = 400 if request.method == "POST" else 200
    return render(request, f"accounts/{name}.html", {"form": form} | context, status=status)


def charge_password(request: HttpRequest, username: str) -> None:
    """Counts a guess at an account's password, on whichever page it is made."""
    if request.method == "POST":
        charge(request, SIGN_IN)
        charge(request, SIGN_IN_AS, folded(username))


def for_accounts(view: Callable[..., HttpResponse]) -> View:
    """For a page that asks the signed-in user for their password. Passes it the user."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        user = signed_in_user(request)
        if user is None:
            return redirect("sign-in")
        charge_password(request, user.username)
        return view(request, user)

    return checked
