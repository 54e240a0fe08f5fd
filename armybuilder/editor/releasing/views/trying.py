"""Trying the draft in the real builder, through a list that pins it as it stands."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from armybuilder.common.forms import first_error
from armybuilder.editor.job_pages import page
from armybuilder.games import models
from armybuilder.games.editors import game_to_edit
from armybuilder.games.missing import missing_in_draft
from armybuilder.games.publishing import freeze_draft
from armybuilder.games.releases import open_release
from armybuilder.lists import access, store, verdicts
from armybuilder.lists.models import ArmyList, Kind
from armybuilder.presenters.forms import NewListForm
from rules.catalogue.game import Game
from rules.editing.picking import new_army
from rules.errors import InputError
from rules.upgrade import carry_over

_LISTS_SHOWN = 12


@require_http_methods(["GET", "HEAD", "POST"])
def try_draft(request: HttpRequest, pk: int) -> HttpResponse:
    game, error = game_to_edit(request, pk), ""
    lists = access.own_lists(request).filter(release__game=game)
    if request.method == "POST":
        try:
            return access.remember(request, redirect(_trial(request, game, lists)))
        except InputError as refusal:
            error = str(refusal)
    factions = (
        game.factions.filter(library=False, is_system=False)
        .only("key", "name", "game")
        .order_by("name")
    )
    shown = lists.select_related("release").defer("release__changes")[:_LISTS_SHOWN]
    verdicts.refresh_lists(shown)
    return page(
        request,
        "releasing/try",
        game,
        "Try the draft",
        factions=factions,
        missing=missing_in_draft(game),
        lists=shown,
        error=error,
    )


def _trial(request: HttpRequest, game: models.Game, lists: QuerySet[ArmyList]) -> ArmyList:
    draft = open_release(freeze_draft(game))
    if "list" in request.POST:
        key = request.POST["list"]
        return _carried(request, get_object_or_404(lists, pk=key if key.isalnum() else ""), draft)
    form = NewListForm(draft, request.POST)
    if not form.is_valid():
        raise InputError(first_error(form))
    army = new_army(draft, form.cleaned_data["faction"], "Draft trial", form.cleaned_data["limit"])
    return store.create(access.player_for(request), army, draft, "Started on the draft")


def _carried(request: HttpRequest, army_list: ArmyList, draft: Game) -> ArmyList:
    """A trial moves on to the latest draft. Any other list is copied, and stays as it is."""
    if army_list.release.number is not None:
        army = carry_over(store.newest(army_list).army, draft)
        return store.create(access.player_for(request), army, draft, "Copied to the draft")

    def move(saved: store.Saved) -> store.Change:
        moved = draft.release if saved.game.release != draft.release else ""
        army = carry_over(saved.army, draft)
        return store.Change(army, Kind.DRAFT, "Took the latest draft", release=moved)

    store.save_edit(army_list, store.edit_key((army_list.updated, draft.release)), "", move)
    return army_list
