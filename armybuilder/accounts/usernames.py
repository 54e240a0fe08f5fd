"""Usernames match whatever their case. SQLite folds only ASCII, so that is done here."""

import hashlib
from unicodedata import normalize

from django.contrib.auth.models import User
from django.db.models import QuerySet

# Far more than a username can have. Normalising a longer text could take long.
_MAX_TYPED = 1000


def folded(username: str) -> str:
    """The same for every way to write a name. A hash, as folding can make a name much longer."""
    name = normalize("NFKC", username.strip()[:_MAX_TYPED]).upper().casefold()
    # Turkish İ folds to an i with a second dot.
    name = normalize("NFKC", name.replace("i\u0307", "i"))
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()


def users_named(username: str) -> QuerySet[User]:
    return User.objects.filter(account__folded_name=folded(username))
