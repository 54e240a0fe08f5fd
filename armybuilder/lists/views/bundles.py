"""Exporting and importing all lists at once."""

from functools import cache, partial
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.games.files.downloads import download
from armybuilder.games.releases import current_games
from armybuilder.lists import access, bundles
from armybuilder.lists.files import Part
from armybuilder.lists.pages.review import game_options
from armybuilder.throttle.limits import NEW_LIST, UPLOAD, charge, throttled
from rules.errors import InputError

# A whole collection must fit in the rate limit on new lists.
_LISTS_PER_CHARGE = 20


@require_safe
@never_cache
def export_all(request: HttpRequest) -> HttpResponse:
    lists = access.own_lists(request).order_by("created")
    if not lists:
        raise Http404("You have no lists to export.")
    name = f"army-lists-{timezone.now():%Y-%m-%d}.zip"
    return download(bundles.write_zip(lists), name, "application/zip")


def _handed_in(request: HttpRequest, text: str, game: str) -> list[tuple[str, Part | InputError]]:
    uploads = request.FILES.getlist("files")
    found = [file for up in uploads for file in bundles.files_in(up.name or "", up.read())]
    if text.strip():
        found.append(("Pasted", text.encode))
    if not found:
        raise InputError("Choose a zip or some list files, or paste lists.")
    if len(found) > bundles.MOST_FILES:
        raise InputError(f"One import can have at most {bundles.MOST_FILES:,} files.")
    lists = list(islice(bundles.lists_in(found, game), bundles.MOST_FILES + 1))
    if len(lists) > bundles.MOST_FILES:
        raise InputError(f"One import can have at most {bundles.MOST_FILES:,} lists.")
    for _ in lists[::_LISTS_PER_CHARGE]:
        charge(request, NEW_LIST)
    return lists


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def import_all(request: HttpRequest) -> HttpResponse:
    template = "lists/import_all.html"
    text, game = request.POST.get("text", ""), request.POST.get("game", "")
    form = {"games": game_options(current_games()), "text": text, "game": game}
    if request.method != "POST":
        return render(request, template, form)
    try:
        found = _handed_in(request, text, game)
    except InputError as refusal:
        return render(request, template, form | {"error": str(refusal)}, status=400)
    owner = cache(partial(access.player_for, request))
    outcomes = [bundles.import_one(owner, file, part, game) for file, part in found]
    context = {
        # What needs attention comes first.
        "outcomes": sorted(outcomes, key=lambda o: (bool(o.army_list), not o.notes, not o.is_new)),
        "new": sum(outcome.is_new for outcome in outcomes),
        "known": sum(bool(outcome.army_list and not outcome.is_new) for outcome in outcomes),
        "failed": sum(outcome.army_list is None for outcome in outcomes),
    }
    return access.remember(request, render(request, template, context))
