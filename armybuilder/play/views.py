"""The play view. Each visitor has a game of their own, and none of it changes the list."""

import re

import msgspec
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, results, room, store
from armybuilder.lists.models import Battle
from armybuilder.lists.sources import Source
from armybuilder.play import battles, versions
from armybuilder.play.actions import FieldError, act, withdraw
from armybuilder.play.record import games_over
from armybuilder.play.score import score
from armybuilder.play.set_aside import next_set_aside, switch_to
from armybuilder.play.turn import turn
from armybuilder.play.units import cards
from armybuilder.presenters import opponents
from armybuilder.presenters.heading import byline
from armybuilder.presenters.status import status
from rules.errors import InputError
from rules.tracker import lookup
from rules.tracker.setup import THEIRS

_TAPS_SHOWN = 10


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HtmxRequest, source: Source) -> HttpResponse:
    if request.method != "POST":
        known = access.known_player(request)
        table, other = battles.open_table(known, source), next_set_aside(known, source)
        return _page(request, source, table, set_aside=other)
    player, posted = access.player_for(request), request.POST
    room.charge_edit(request, player.pk, source.report.army)
    if "switch" in posted:
        switch_to(player, source, str(posted["switch"]))
        return access.remember(request, redirect(request.path))
    key = _key(posted)
    try:
        if "withdrawn" in posted:
            table = battles.change(player, source, f"{key}!", lambda table: withdraw(table, key))
        elif posted.get("do") == "opponent":
            opponent = _posted_opponent(request, source)
            table = battles.change(player, source, key, lambda table: table.against(opponent))
        else:
            table = battles.change(
                player,
                source,
                key,
                lambda table: act(versions.as_played(table, source, posted), posted),
            )
    except InputError as error:
        response = _page(request, source, battles.open_table(player, source), error)
    else:
        response = _page(request, source, table) if request.htmx else redirect(request.path)
    return access.remember(request, response)


def _key(posted: QueryDict) -> str:
    """What a retry is recognised by: the mark that a script gave the tap, or else the form."""
    if re.fullmatch(r"[0-9a-z-]{1,24}", tap := posted.get("tap", "")):
        return tap
    return store.edit_key(sorted(p for p in posted.lists() if p[0] != "csrfmiddlewaretoken"))[:24]


def _posted_opponent(request: HtmxRequest, source: Source) -> opponents.Opponent:
    try:
        if found := opponents.posted(request, source.report):
            return found
        raise InputError("Paste the link that your opponent shared, or their list.")
    except InputError as error:
        raise FieldError("opponent", "link", error) from None


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()


def _page(
    request: HtmxRequest,
    source: Source,
    table: battles.OpenBattle,
    error: InputError | None = None,
    set_aside: Battle | None = None,
) -> HttpResponse:
    state, report = table.state(), table.report
    theirs = table.theirs if isinstance(table.theirs, opponents.Opponent) else None
    reports = [report, theirs.report] if theirs else [report]
    # Datasheets are most of the page, so a tap is answered without those that the page has.
    mark = versions.cards_mark(*map(versions.contents, reports))
    with_cards = not request.htmx or request.POST.get("cards") != mark
    games = games_over(access.known_player(request), source)
    context = {
        "address": source.address,
        "title": store.title(report),
        "byline": byline(report),
        "status": status(report),
        "table": table,
        "is_current": battles.is_current(table, source),
        "has_rolls": state.setup.has_rolls,
        "turn": turn(state),
        "score": score(state),
        "record": results.tally(games.values_list("summary__result", flat=True)),
        "groups": cards(report, state, with_cards),
        "cards": mark,
        "version": "" if table.log else versions.version_name(source),
        "opponent": theirs and opponents.shown(theirs),
        "their_groups": theirs and cards(theirs.report, state, with_cards, THEIRS),
        "sealed": theirs and opponents.seal(theirs),
        "lost": str(table.theirs) if isinstance(table.theirs, InputError) else "",
        "latest": " ".join(state.story[-1][1]) if state.story else "",
        "tables": _json(lookup.tables(state.setup)) if with_cards else "",
        "standing": _json(lookup.standing(state) | {"taps": table.keys[-_TAPS_SHOWN:]}),
        "set_aside": set_aside,
        "error": error,
        "typed": request.POST,
    }
    return render(request, f"play/page.html{'#play' if request.htmx else ''}", context)
