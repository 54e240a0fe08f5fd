"""The one-time link that creates a site's first admin, so that there is no default password."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from armybuilder.common.data_folder import kept_secret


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


def is_open(token: str) -> bool:
    file = token_file()
    return not has_admin() and file.exists() and constant_time_compare(token, kept_secret(file))
