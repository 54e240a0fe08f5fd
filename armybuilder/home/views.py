"""Choosing a game, and starting a list."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.first_admin import has_admin
from armybuilder.common.views import HtmxRequest
from armybuilder.games.editors import is_site_admin
from armybuilder.games.examples import has_example
from armybuilder.games.releases import current_games
from armybuilder.lists import access, verdicts
from armybuilder.lists.creating import create_once
from armybuilder.lists.sources import game_or_404
from armybuilder.presenters.forms import NewListForm
from armybuilder.throttle.limits import NEW_LIST, throttled
from rules.catalogue.game import Game
from rules.choices.starting import Start
from rules.datasheets.datasheet import datasheet
from rules.editing.picking import new_army
from rules.errors import InputError
from rules.tree.battle_size import size_rule

_RECENT_LISTS = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    published = current_games()
    games = [game for game in published if not game.hidden]
    is_fresh = all(game.built_in for game in published)
    needs_admin = is_fresh and not has_admin()
    recent = access.own_lists(request)[:_RECENT_LISTS]
    verdicts.refresh_lists(recent)
    context = {
        "built_in": [game for game in games if game.built_in],
        "imported": [game for game in games if not game.built_in],
        "with_example": {game.pk for game in games if has_example(game)},
        "lists": recent,
        "needs_admin": needs_admin,
        "offers_library": needs_admin or (is_fresh and is_site_admin(request)),
    }
    return render(request, "home/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@throttled(NEW_LIST)
def new_list(request: HtmxRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug, request.GET.get("release", ""))
    posted = request.POST if request.method == "POST" else None
    asked = {name: request.GET[name] for name in ("faction", "limit") if name in request.GET}
    form = NewListForm(game, posted, initial={"limit": game.info.usual_limit, **asked})
    error = ""
    if form.is_valid():
        try:
            army = Start(new_army(game, **form.cleaned_data), game, request.POST.dict(), False).army
            army_list = create_once(request, army, game, "Started the list")
        except InputError as refusal:
            error = str(refusal)
        else:
            return access.remember(request, redirect(army_list))
    context = {"game": game, "form": form, "error": error, "release": request.GET.get("release")}
    context |= _questions(request, game, form)
    page = f"home/new.html{'#questions' if request.htmx else ''}"
    return render(request, page, context, status=400 if form.is_bound else 200)


def _questions(request: HtmxRequest, game: Game, form: NewListForm) -> dict[str, Any]:
    """What the chosen faction needs to know, each with the rules of its answer."""
    data = (request.POST or request.GET).dict()
    only = game.factions[0].key if len(game.factions) == 1 else ""
    faction = data.get("faction") or form["faction"].initial or only
    if all(head.key != faction for head in game.factions):
        return {}
    try:
        limit = form.fields["limit"].clean(data.get("limit", game.info.usual_limit))
    except ValidationError:
        limit = None
    start = Start(new_army(game, faction, limit=limit), game, data, suggests=True)
    nodes, rule = start.report().tree.by_ref, size_rule(game.book(faction))
    return {
        "questions": [
            (q, datasheet(nodes[q.picked]) if q.picked else None) for q in start.questions
        ],
        "sizes": [size.points for size in rule.sizes] if rule else [],
    }
