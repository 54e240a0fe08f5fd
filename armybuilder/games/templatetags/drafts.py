from typing import Any

from django import template

from armybuilder.games.models import Game
from armybuilder.games.publishing import unpublished_changes
from rules.words import listing

register = template.Library()


@register.inclusion_tag("admin/games/drafts.html", takes_context=True)
def draft_states(
    context: Any, game: Game | None = None, everything: bool = False
) -> dict[str, Any]:
    """Whether a game has unpublished changes. Without one: the games that have, or all games."""
    games = [game] if game else Game.objects.select_related("current_release").defer("snapshot")
    states = [(each, listing(unpublished_changes(each), most=4)) for each in games]
    return {
        "states": [state for state in states if game or everything or state[1]],
        "request": context["request"],
        "perms": context["perms"],
    }
