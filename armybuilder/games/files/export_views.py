from django.http import HttpRequest, HttpResponse

from armybuilder.games.editors import game_to_edit
from armybuilder.games.files.pages import page


def export(request: HttpRequest, pk: int) -> HttpResponse:
    return page(request, game_to_edit(request, pk), "export", "Export")
