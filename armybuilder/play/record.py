"""The games that a visitor has finished with a list."""

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.lists import access
from armybuilder.lists.models import Battle, Player
from armybuilder.lists.results import Summary, tally
from armybuilder.lists.sources import Source
from armybuilder.play.battles import subject_of
from armybuilder.presenters.heading import heading


def games_over(player: Player | None, source: Source) -> QuerySet[Battle]:
    games = player.battles.filter(**subject_of(source)) if player else Battle.objects.none()
    return games.exclude(ended=None).order_by("-ended")


@require_http_methods(["GET", "HEAD", "POST"])
def record(request: HttpRequest, source: Source) -> HttpResponse:
    games = games_over(access.known_player(request), source)
    if request.method == "POST":
        if (number := request.POST.get("remove", "")).isdecimal() and len(number) < 18:
            games.filter(pk=int(number), set_aside=True).delete()
        return redirect(request.path)
    found = games.values_list("pk", "ended", "set_aside", "summary")
    rows = [(pk, end, aside, msgspec.convert(game, Summary)) for pk, end, aside, game in found]
    context = {
        "heading": heading(source),
        "games": rows,
        "round_name": source.report.game.terms.rounds[0],
        "tally": tally(row[3].result for row in rows),
    }
    return render(request, "play/record.html", context)
