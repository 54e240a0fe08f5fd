"""The opponent's list, from a link, a file or text. A link is looked up, and never fetched."""

import re
from dataclasses import dataclass

import msgspec
from django.core import signing
from django.http import Http404, HttpRequest

from armybuilder.common.view_data import ViewData
from armybuilder.games.list_files import MAX_BYTES, is_text, read_content
from armybuilder.games.releases import open_release
from armybuilder.lists import room, sources, store
from armybuilder.lists.models import DOCUMENT_FORMAT, read_army
from armybuilder.presenters.heading import byline
from armybuilder.presenters.status import Status, status
from armybuilder.throttle.limits import UPLOAD, charge
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report

_SALT = "armybuilder.opponent"
_MAX_LENGTH = 500
_SHARED = re.compile(r"/s/([A-Za-z0-9]*)|^([A-Za-z0-9]{12})$")
_PUBLISHED = re.compile(r"/e/list/([A-Za-z0-9]+)")
_EXAMPLE = re.compile(r"/games/([\w-]+)/example\b")


def find_opponent(link: str) -> sources.Source:
    link = link.strip()[:_MAX_LENGTH]
    try:
        if example := _EXAMPLE.search(link):
            return sources.example(example[1])
        if published := _PUBLISHED.search(link):
            return sources.published(published[1])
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
    raise InputError("That is not a share link of this site, which ends in /s/ and a code.")


@dataclass(frozen=True)
class Opponent:
    report: Report
    # Empty for a list that came as a file or as text.
    link: str = ""


class OpponentHead(ViewData, frozen=True, kw_only=True):
    title: str
    byline: str
    link: str
    status: Status


def shown(opponent: Opponent) -> OpponentHead:
    report = opponent.report
    return OpponentHead(
        title=store.title(report), byline=byline(report), link=opponent.link, status=status(report)
    )


def linked(link: str) -> Opponent:
    found = find_opponent(link)
    return Opponent(found.report, found.url)


def posted(request: HttpRequest, mine: Report) -> Opponent | None:
    """From the fields `link`, which also takes a list as text, and `file`."""
    text, file = (request.POST or request.GET).get("link", "").strip(), request.FILES.get("file")
    is_link = "\n" not in text and bool(re.search(r"/s/|/games/|/lists/|://|^\S*$", text))
    if not file and (is_link or request.method != "POST"):
        return linked(text) if text else None
    content = file.read(MAX_BYTES + 1) if file else text.encode(errors="replace")
    charge(request, UPLOAD)
    loaded = read_content(content, mine.game.info.slug if is_text(content) else "")
    if any(warning.code == "faction-unknown" for warning in loaded.warnings):
        raise InputError(f"No faction of {mine.game.info.name} has most of the units in this text.")
    room.check_size(loaded.army)
    return Opponent(evaluate(loaded.army, loaded.game))


def seal(opponent: Opponent) -> str:
    """For a form to carry. A link stays a link, so that revoking it takes effect."""
    army, release = opponent.report.army, opponent.report.game.release
    whole = [release, DOCUMENT_FORMAT, msgspec.json.encode(army).decode()]
    return opponent.link or signing.dumps(whole, salt=_SALT, compress=True)


def unsealed(sealed: str) -> Opponent | None:
    if not sealed or sealed.startswith("/"):
        return linked(sealed) if sealed else None
    try:
        release, form, document = signing.loads(sealed, salt=_SALT)
    except signing.BadSignature:
        raise InputError("The opponent's list was damaged on its way. Add it again.") from None
    return Opponent(evaluate(read_army(form, document), open_release(release)))
