"""Choosing a game, and starting a list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.games.releases import current_games
from armybuilder.lists import access
from armybuilder.lists.forms import NewListForm
from armybuilder.lists.sources import game_or_404
from armybuilder.lists.views.creating import create_once
from armybuilder.throttle.limits import NEW_LIST, throttled
from rules.army.picking import new_army
from rules.errors import InputError

_RECENT_LISTS = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    games = [game for game in current_games() if not game.hidden]
    context = {
        "built_in": [game for game in games if game.built_in],
        "imported": [game for game in games if not game.built_in],
        "lists": access.own_lists(request)[:_RECENT_LISTS],
    }
    return render(request, "lists/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@throttled(NEW_LIST)
def new_list(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    posted = request.POST if request.method == "POST" else None
    initial = {"faction": request.GET["faction"]} if "faction" in request.GET else {}
    form = NewListForm(game, posted, initial=initial | {"limit": game.info.usual_limit})
    error = ""
    if form.is_valid():
        try:
            army = new_army(game, **form.cleaned_data)
        except InputError as refusal:
            error = str(refusal)
        else:
            army_list = create_once(request, army, game, "Started the list")
            return access.remember(request, redirect(army_list))
    context = {"game": game, "form": form, "error": error}
    return render(request, "lists/new.html", context, status=400 if form.is_bound else 200)
