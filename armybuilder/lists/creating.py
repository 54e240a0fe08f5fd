"""Making a list for the visitor, once however often the request comes."""

from django.http import HttpRequest

from armybuilder.lists import access, room, store
from armybuilder.lists.models import ArmyList
from rules.army.model import Army
from rules.catalogue.game import Game


def origin_of(request: HttpRequest) -> str:
    """The same for a double click or a retry, and new for each page load.

    Django masks the CSRF token afresh for each page, so every form has such a key already.
    """
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token and store.edit_key((token, request.path, request.POST.get("version")))


def create_once(
    request: HttpRequest, army: Army, game: Game, summary: str, original: str = ""
) -> ArmyList:
    """Call `access.remember` on the response."""
    room.check_size(army)  # before a player is made for nothing
    return store.create(
        access.player_for(request), army, game, summary, origin_of(request), original
    )
