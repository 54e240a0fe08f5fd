"""The static files that a kept page needs, and a version that changes when any of them does."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static

from armybuilder import __version__

NAMES = (
    "accounts/sign-out.js",
    "common/base.css",
    "common/icons.svg",
    "common/logo.svg",
    "common/morph.js",
    "common/outbox.css",
    "common/outbox.js",
    "common/pages.css",
    "common/site.js",
    "common/theme.js",
    "django_htmx/htmx-2.min.js",
    "exchange/export.css",
    "exchange/export.js",
    "offline/offline.js",
    "play/play-score.js",
    "play/play-draw.js",
    "play/play-game.js",
    "play/play-sync.js",
    "play/play.css",
    "play/score.css",
    "play/play.js",
    "presenters/chart.css",
    "presenters/list.css",
)
WORKER = "offline/service-worker.js"


def read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


def urls() -> list[str]:
    return [static(name) for name in NAMES]


@cache
def version() -> str:
    contents = [read(name) for name in (*NAMES, WORKER)]
    frame = __version__ + render_to_string("offline/kept.html")
    return hashlib.sha256(b"".join(contents) + frame.encode()).hexdigest()[:16]
