"""Prices out to a spreadsheet, and back through a preview."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.games.editors import game_to_edit
from armybuilder.games.files.pages import download, page
from armybuilder.games.files.price_changes import apply_changes, seal
from armybuilder.games.files.price_list import DraftPrices
from armybuilder.games.models import Game
from rules.errors import InputError
from rules.formats.price_sheet import ENDINGS, Change, read_sheet, write_sheet
from rules.formats.price_sheet.tables import MOST_BYTES
from rules.numbers import plain
from rules.words import counted, slug


@require_http_methods(["GET", "HEAD", "POST"])
def prices(request: HttpRequest, pk: int) -> HttpResponse:
    game = game_to_edit(request, pk)
    faults: list[str] = []
    try:
        if "changes" in request.POST:
            count = apply_changes(request, game, request.POST["changes"])
            messages.success(request, f"Changed {counted(count, 'price')} in the draft.")
            return redirect("game-prices", game.pk)
        if request.method == "POST":
            return _preview(request, game)
    except InputError as error:
        faults = str(error).split("\n")
    factions = game.factions.order_by("-is_system", "name").only("game", "name", "is_system")
    return page(request, game, "prices", "Prices", factions=factions, faults=faults)


def _preview(request: HttpRequest, game: Game) -> HttpResponse:
    file = request.FILES.get("sheet")
    if file is None:
        raise InputError("Choose a CSV or xlsx file.")
    listed = DraftPrices(game).listed
    reading = read_sheet(file.read(MOST_BYTES + 1), listed)
    order = {price.id: number for number, price in enumerate(listed.prices)}
    changes = sorted(reading.changes, key=lambda change: order[change.price.id])

    def line(change: Change) -> dict[str, Any]:
        is_points = change.cost_type == listed.points
        step = None if change.old is None else change.new - change.old
        return {
            "price": change.price,
            "place": " > ".join(filter(None, (change.price.unit, change.price.under))),
            "currency": "" if is_points else listed.cost_types[change.cost_type],
            "old": "–" if change.old is None else plain(change.old),
            "new": plain(change.new),
            "step": "" if step is None else f"{'+' if step > 0 else '−'}{plain(abs(step))}",
        }

    return page(
        request,
        game,
        "price_preview",
        "Preview of the prices",
        file_name=file.name,
        changed=counted(len(changes), "change"),
        read=counted(reading.rows, "row"),
        notes=reading.notes,
        factions=[
            (faction, list(map(line, group)))
            for faction, group in groupby(changes, lambda change: change.price.faction)
        ],
        sealed=seal(game, changes),
    )


@require_safe
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    game = game_to_edit(request, pk)
    ending, wanted = request.GET.get("format", "xlsx"), request.GET.get("faction", "")
    if ending not in ENDINGS:
        raise Http404("Prices come as xlsx or csv.")
    draft = DraftPrices(game)
    rows, name = draft.listed.prices, game.slug
    if wanted:
        faction = next((f for f in draft.factions if str(f.pk) == wanted), None)
        if faction is None:
            raise Http404(f"{game.name} has no such faction.")
        rows, name = draft.of_faction[faction.pk], f"{name}-{slug(str(faction))[:60]}"
    with_free = bool(request.GET.get("free"))
    rows = [price for price in rows if not price.is_free or (with_free and not price.is_link)]
    content = write_sheet(draft.listed._replace(prices=rows), ending)
    return download(content, f"{name}-prices.{ending}", ENDINGS[ending])
