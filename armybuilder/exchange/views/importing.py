"""Bringing a list in from a file or from text, and moving one to another edition.

A review keeps all that it needs in its form, so nothing is stored until it is saved.
"""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.views import HtmxRequest, takes_up_to
from armybuilder.games import list_files, models
from armybuilder.games.releases import current_games, open_release
from armybuilder.lists import access, store
from armybuilder.lists.creating import create_once
from armybuilder.presenters.heading import byline
from armybuilder.presenters.review import CHOICE, game_options, rows, tallies
from armybuilder.presenters.status import status
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.army.model import Army
from rules.budget import OverBudgetError
from rules.catalogue.game import FactionHead
from rules.editing.confirming import confirm
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.encoding import decode_text
from rules.formats.splitting import SeveralListsError, expect_one_list
from rules.formats.text import move_list, read_text
from rules.formats.text.match.factions import naming, plain_name
from rules.formats.text.match.names import words
from rules.formats.text.review import Review
from rules.words import counted

_MAX_WARNINGS = 100
_IMPORT_TAG = "import"
# What the form adds to its file.
_FORM_BYTES = 100_000


class _Answers(NamedTuple):
    """What the player has settled. A faction holds for its game, and choices for their faction."""

    game: str
    faction: str
    choices: dict[str, str]

    @classmethod
    def read(cls, posted: QueryDict) -> "_Answers":
        game, faction = posted.get("game", ""), posted.get("faction", "")
        if game != posted.get("shown_game", game):
            return cls(game, "", {})
        if faction != posted.get("shown_faction", faction):
            return cls(game, faction, {})
        fields = (name for name in posted if name.startswith(CHOICE) and posted[name])
        return cls(game, faction, {name.removeprefix(CHOICE): str(posted[name]) for name in fields})


@takes_up_to(list_files.MAX_BYTES + _FORM_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def import_list(request: HtmxRequest) -> HttpResponse:
    text, answers = request.POST.get("text", ""), _Answers.read(request.POST)
    upload = request.FILES.get("file")
    if request.method != "POST":
        return _import_page(request)
    if "edit" in request.POST:
        return _import_page(request, text=text)
    try:
        if not (upload or text.strip()):
            raise InputError("Choose a file, or paste a list.")
        content = upload.read(list_files.MAX_BYTES + 1) if upload else text.encode()
        if not list_files.is_text(content):
            return _load_file(request, content, answers.game)
        if upload:
            text = decode_text(content)
        games = list_files.games_to_try(answers.game)
        try:
            expect_one_list(text, lambda: games)
        except SeveralListsError as several:
            cause = f"This holds several lists. The second begins at line {several.line}."
            return _import_page(request, text=text, game=answers.game, error=cause, several=True)
        if answers.game:
            review = read_text(text, games, answers.faction, answers.choices)
        else:
            review = read_text(text, games)
        if "save" in request.POST:
            return _save(request, review, "Imported from text")
        return _review_page(request, review, answers, current_games(), {"text": text})
    except InputError as refusal:
        cause = f"{upload.name}: {refusal}" if upload else str(refusal)
        is_slow = isinstance(refusal, OverBudgetError)
        return _import_page(request, text=text, game=answers.game, error=cause, is_slow=is_slow)


def _import_page(request: HtmxRequest, **entered: str | bool) -> HttpResponse:
    context = {"games": game_options(current_games()), **entered}
    return render(
        request, "exchange/import.html", context, status=400 if "error" in entered else 200
    )


def _load_file(request: HtmxRequest, content: bytes, game: str) -> HttpResponse:
    loaded = list_files.read_content(content, game)
    made = create_once(request, loaded.army, loaded.game, "Imported a file")
    warnings = [warning.message for warning in loaded.warnings]
    if left_out := len(warnings[_MAX_WARNINGS:]):
        warnings[_MAX_WARNINGS:] = [f"And {counted(left_out, 'other warning')}."]
    for warning in warnings:
        messages.warning(request, warning, extra_tags=_IMPORT_TAG)
    url = reverse("imported", args=[made.pk]) if warnings else made.get_absolute_url()
    return access.remember(request, redirect(url))


@require_safe
@never_cache
def imported(request: HtmxRequest, list_id: str) -> HttpResponse:
    """Shows a file's warnings once, on the way to the builder."""
    army_list = access.own_list(request, list_id)
    warnings = [m for m in messages.get_messages(request) if m.extra_tags == _IMPORT_TAG]
    if not warnings:
        return redirect(army_list)
    report = store.newest(army_list).report
    context = {
        "list": army_list,
        "byline": byline(report),
        "status": status(report),
        "warnings": warnings,
    }
    return render(request, "exchange/imported.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def move(request: HtmxRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    saved, answers = store.newest(army_list), _Answers.read(request.POST)
    # The choices of a review are about the version that it began with.
    number = request.POST.get("version", "")
    if number.isdecimal() and len(number) < 10:
        version = army_list.versions.filter(number=int(number)).first() or saved.version
        saved = store.Saved(army_list, version, version.army)
    targets = _editions(saved)
    context: dict[str, Any] = {"moved": saved, "byline": byline(saved.report), "targets": targets}
    if request.method == "POST":
        try:
            target = next((game for game in targets if game.slug == answers.game), None)
            if target is None:
                raise InputError("Choose a game to move the list to.")
            game = open_release(str(target.current_release_id))
            review = move_list(saved.army, saved.game, game, answers.faction, answers.choices)
            if "save" in request.POST:
                return _save(request, review, f"Moved from {saved.game.info.name}")
            return _review_page(request, review, answers, targets, context)
        except InputError as refusal:
            context["error"] = str(refusal)
    return render(request, "exchange/move.html", context, status=400 if "error" in context else 200)


def _title_words(name: str, edition: str) -> set[str]:
    return set(words(f"{name} {edition}")) - {"the", "of", "edition"}


def _editions(saved: store.Saved) -> list[models.Game]:
    """Every current release but the list's own, likeliest first."""
    info = saved.game.info
    title = _title_words(info.name, info.edition)
    factions = [plain_name(head) for head in saved.game.factions]
    faction = saved.report.tree.book.faction
    own = plain_name(FactionHead(key=faction.key, id=faction.id, name=faction.name))

    def likelihood(game: models.Game) -> tuple[bool, float]:
        """Editions share their factions and much of their name."""
        heads = open_release(str(game.current_release_id)).factions
        shared = [name for name in (own, *factions) if any(naming(name, head) for head in heads)]
        theirs = _title_words(game.name, game.edition)
        alike = len(title & theirs) / max(len(title | theirs), 1)
        kin = len(shared) / (1 + max(len(factions), len(heads)))
        return game.slug == info.slug, alike + kin + (own in shared) / 2

    others = (game for game in current_games() if game.current_release_id != saved.game.release)
    return sorted(others, key=likelihood, reverse=True)


def _reviewed(request: HtmxRequest, review: Review) -> Army:
    return confirm(review.army) if "confirmed" in request.POST else review.army


def _save(request: HtmxRequest, review: Review, summary: str) -> HttpResponse:
    army_list = create_once(request, _reviewed(request, review), review.game, summary)
    return access.remember(request, redirect(army_list))


def _review_page(
    request: HtmxRequest,
    review: Review,
    answers: _Answers,
    games: list[models.Game],
    source: dict[str, Any],
) -> HttpResponse:
    report = evaluate(_reviewed(request, review), review.game)
    listed = rows(review, answers.choices)
    context = source | {
        "title": store.title(report),
        "review": review,
        "rows": listed,
        "warnings": [warning for warning in review.warnings if warning.code == "faction-unknown"],
        "confirmed": "confirmed" in request.POST,
        "tallies": tallies(listed),
        "status": status(report),
        "games": game_options(games),
        "factions": dict.fromkeys(
            [*review.game.factions, review.game.faction(review.army.faction)]
        ),
    }
    return render(request, f"exchange/review.html{'#review' if request.htmx else ''}", context)
