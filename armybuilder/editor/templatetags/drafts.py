"""The admin's navigation, and the state of each game's draft."""

from typing import Any

from django import template
from django.forms import BaseForm, BoundField
from django.urls import reverse

from armybuilder.games.editors import editable_games, is_site_admin
from armybuilder.games.models import Game
from armybuilder.games.publishing import unpublished_changes
from rules.words import listing

register = template.Library()

_TABLES = {
    "faction": "Factions",
    "unit": "Units",
    "option": "Options",
    "detachment": "Detachments",
    "trait": "Traits",
    "armyrule": "Army rules",
}
_PAGES = {
    "game-prices": "Prices",
    "admin:games_game_history": "History",
    "game-releases": "Releases",
    "game-export": "Export",
    "game-update": "Update",
}


def _changes(game: Game) -> str:
    return listing(unpublished_changes(game), most=3)


@register.filter
def parts(game: Game) -> list[tuple[str, str]]:
    """The title and address of each of a game's tables."""
    return [
        (title, f"{reverse(f'admin:games_{model}_changelist')}?game={game.pk}")
        for model, title in _TABLES.items()
    ]


@register.inclusion_tag("editor/_game_bar.html", takes_context=True)
def game_bar(context: Any, game: Game) -> dict[str, Any]:
    links = [
        ("Overview", reverse("admin:games_game_change", args=[game.pk])),
        *parts(game),
        *((title, reverse(name, args=[game.pk])) for name, title in _PAGES.items()),
    ]
    path = context["request"].path
    tabs = [(title, url, path.startswith(url.partition("?")[0])) for title, url in links]
    return {"game": game, "changes": _changes(game), "tabs": tabs}


@register.inclusion_tag("editor/_game_cards.html", takes_context=True)
def game_cards(context: Any) -> dict[str, Any]:
    request = context["request"]
    games = editable_games(request).select_related("current_release", "installation")
    states = [(game, _changes(game)) for game in games.defer("snapshot")]
    is_fresh = all(game.built_in for game, _ in states)
    return {"states": states, "offers_library": is_fresh and is_site_admin(request)}


@register.filter
def cells(form: BaseForm, names: list[str]) -> list[BoundField]:
    """The fields of a table's row. Each is named for screen readers, as it has no label."""
    for name in names:
        form.fields[name].widget.attrs["aria-label"] = form[name].label
    return [form[name] for name in names]
