from django.http import HttpRequest, HttpResponse

from armybuilder.games.editors import game_to_edit
from armybuilder.games.files.pages import page


def prices(request: HttpRequest, pk: int) -> HttpResponse:
    return page(request, game_to_edit(request, pk), "prices", "Prices")
