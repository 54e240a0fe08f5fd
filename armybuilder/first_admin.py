"""The one-time link that creates a site's first admin, so that there is no default password."""

from pathlib import Path

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from armybuilder.home import kept_secret
from armybuilder.throttle.limits import SIGN_IN, throttled


def token_file() -> Path:
    return Path(settings.HOME) / "first-admin-token"


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def first_admin_path() -> str | None:
    """The path of the link, or None when the site has an admin."""
    if has_admin():
        token_file().unlink(missing_ok=True)
        return None
    return reverse("first-admin", args=[kept_secret(token_file())])


def _is_open(token: str) -> bool:
    file = token_file()
    return not has_admin() and file.exists() and constant_time_compare(token, kept_secret(file))


@never_cache
@throttled(SIGN_IN)
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    page = "admin/first_admin.html"
    context = admin.site.each_context(request) | {"title": "Create the first admin"}
    with transaction.atomic():
        if not _is_open(token):
            return render(request, page, context, status=404)
        form: UserCreationForm[User] = UserCreationForm(
            request.POST if request.method == "POST" else None
        )
        if not form.is_valid():
            return render(request, page, context | {"form": form})
        form.instance.is_staff = form.instance.is_superuser = True
        user = form.save()
    token_file().unlink(missing_ok=True)
    login(request, user)
    return redirect("admin:index")
