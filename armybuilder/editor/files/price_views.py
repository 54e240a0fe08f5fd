"""Prices out to a spreadsheet, and back through a preview."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.downloads import download
from armybuilder.editor.files.price_changes import apply_changes
from armybuilder.editor.files.price_list import DraftPrices
from armybuilder.editor.files.price_preview import chosen, make_preview
from armybuilder.editor.job_pages import job_for, page
from armybuilder.games.editors import game_to_edit
from armybuilder.games.models import Game
from armybuilder.jobs.running import start
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.errors import InputError
from rules.formats.price_sheet import ENDINGS, write_sheet
from rules.formats.price_sheet.tables import MAX_BYTES
from rules.words import counted, slug


@require_http_methods(["GET", "HEAD", "POST"])
@throttled(UPLOAD)
def prices(request: HttpRequest, pk: int) -> HttpResponse:
    game = game_to_edit(request, pk)
    if request.method != "POST":
        return _start_page(request, game)
    file = request.FILES.get("sheet")
    if file is None:
        return _start_page(request, game, "Choose a CSV or xlsx file.")
    content = file.read(MAX_BYTES + 1)
    job = start(make_preview, payload=content, quick=True, game_pk=game.pk, file_name=file.name)
    return redirect("game-price-preview", game.pk, job.pk)


def _start_page(request: HttpRequest, game: Game, refusal: str = "") -> HttpResponse:
    factions = game.factions.order_by("-is_system", "name").only("game", "name", "is_system")
    return page(
        request, "files/prices", game, "Prices", factions=factions, faults=refusal.splitlines()
    )


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    game = game_to_edit(request, pk)
    job = job_for(game, make_preview, job_id)
    if job.error:
        return _start_page(request, game, job.error)
    if request.method != "POST" or job.result is None:
        shown = job.result or {}
        return page(request, "files/price_preview", game, "Preview of the prices", job=job, **shown)
    try:
        count = apply_changes(request, game, chosen(job.result, set(request.POST.getlist("take"))))
    except InputError as error:
        return _start_page(request, game, str(error))
    messages.success(request, f"Changed {counted(count, 'price')} in the draft.")
    return redirect("game-prices", game.pk)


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
