"""The static files that a kept page needs, and a version that changes when any of them does."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static

from armybuilder import __version__

_STYLES = ("base", "pages", "list", "chart", "export", "play", "outbox")
_SCRIPTS = (
    *("theme", "morph", "site", "sign-out", "export", "offline", "outbox"),
    *("play", "play-game", "play-draw", "play-sync"),
)
NAMES = (
    "logo.svg",
    "icons.svg",
    "django_htmx/htmx-2.min.js",
    *(f"css/{name}.css" for name in _STYLES),
    *(f"js/{name}.js" for name in _SCRIPTS),
)
WORKER = "js/service-worker.js"


def read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


def urls() -> list[str]:
    return [static(name) for name in NAMES]


@cache
def version() -> str:
    contents = [read(name) for name in (*NAMES, WORKER)]
    frame = __version__ + render_to_string("offline/kept.html")
    return hashlib.sha256(b"".join(contents) + frame.encode()).hexdigest()[:16]
