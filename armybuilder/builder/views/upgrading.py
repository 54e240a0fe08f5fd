"""What the game's current release would change in a list. Accepting it is an edit."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.builder.differences import differences
from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists import access, store
from armybuilder.presenters.heading import byline
from armybuilder.presenters.release_note import release_note
from armybuilder.presenters.status import status
from rules.upgrade import upgrade


@require_safe
@never_cache
def preview(request: HttpRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    note = release_note(saved.game.release)
    if note is None or note.current is None:
        return redirect(saved.army_list)
    outcome = upgrade(saved.report, open_release(note.current))
    context = {
        "saved": saved,
        "byline": byline(saved.report),
        "release": note,
        "admins_note": Release.objects.values_list("note", flat=True).get(pk=note.current),
        "upgrade": outcome,
        "differences": differences(outcome),
        "sides": [("Now", status(outcome.before)), ("After the update", status(outcome.after))],
        "key": secrets.token_hex(8),
    }
    return render(request, "builder/upgrade.html", context)
