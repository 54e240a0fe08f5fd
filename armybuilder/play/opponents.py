"""The opponent's list, from a link. It is looked up in the database, and never fetched."""

import re

from django.http import Http404

from armybuilder.lists import sources
from rules.errors import InputError

_MAX_LENGTH = 500
_SHARED = re.compile(r"/s/([A-Za-z0-9]*)|^([A-Za-z0-9]{12})$")
_EXAMPLE = re.compile(r"/games/([\w-]+)/example\b")


def find_opponent(link: str) -> sources.Source:
    link = link.strip()[:_MAX_LENGTH]
    try:
        if example := _EXAMPLE.search(link):
            return sources.example(example[1])
        if shared := _SHARED.search(link):
            return sources.shared(shared[1] or shared[2] or "")
    except Http404 as error:
        raise InputError(str(error)) from None
    if not link:
        raise InputError("Paste the link that your opponent shared.")
    if "/lists/" in link:
        raise InputError(
            "That address opens a list for its owner alone. Ask them for its Share link."
        )
    raise InputError(
        "That is not a share link of this site, which ends in /s/ and a code."
        " A list from elsewhere can be imported here, and then shared."
    )
