"""The page of one row's limits and modifiers."""

from django.contrib import admin, messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.editor.admin.conflicts import lock_games
from armybuilder.editor.admin.logic.edits import Edit, EditOutcome, asked_for
from armybuilder.editor.admin.logic.outline import sections
from armybuilder.editor.admin.logic.owners import OWNERS, Owner
from armybuilder.editor.admin.logic.widgets import QuickSelect
from armybuilder.editor.history import log_change
from armybuilder.games.editors import game_to_edit


@require_http_methods(["GET", "HEAD", "POST"])
def logic_page(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    if kind not in OWNERS:
        raise Http404
    owner = _owner(request, kind, pk)
    if request.method != "POST":
        return _page(request, owner, asked_for(owner, request.GET, None))
    with transaction.atomic():
        # Other pages lock the game, not the row, and then write the whole row back.
        lock_games(owner.game.pk)
        owner = _owner(request, kind, pk)
        edit = asked_for(owner, request.GET, request.POST)
        stale = request.POST.get("stamp") != owner.stamp
        if edit and not stale and (edit.form is None or edit.form.is_valid()):
            outcome = edit.outcome()
            _save(request, owner, outcome)
            return redirect(f"{owner.url}#{outcome.path}")
    return _page(request, owner, edit, stale)


def _owner(request: HttpRequest, kind: str, pk: int) -> Owner:
    owner = Owner(get_object_or_404(OWNERS[kind], pk=pk))
    game_to_edit(request, owner.game.pk)
    return owner


def _save(request: HttpRequest, owner: Owner, outcome: EditOutcome) -> None:
    if outcome.record == owner.record:
        messages.info(request, "Nothing was changed.")
        return
    owner.row.hold(outcome.record)
    owner.row.save()
    log_change(request, owner.game, owner.name, outcome.summary, row=owner.row)
    messages.success(request, outcome.summary)


def _page(
    request: HttpRequest, owner: Owner, edit: Edit | None, stale: bool = False
) -> HttpResponse:
    target = owner.target
    context = admin.site.each_context(request) | {
        "game": owner.game,
        "title": f"Limits and modifiers of {owner.name}",
        "owner": owner,
        "sections": sections(owner),
        "inherited": target.sentences.of(target.spoken) if target else [],
        "edit": edit if edit and edit.verb else None,
        "stale": stale,
        "media": QuickSelect().media,
    }
    return render(request, "editor/logic/page.html", context, status=409 if stale else 200)
