"""The damage page. It changes nothing, so the opponent travels in its form."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from armybuilder.battle_plan.damage.choices import Asked, asked
from armybuilder.battle_plan.damage.grid import grid
from armybuilder.battle_plan.damage.pair import chosen_pair, pair
from armybuilder.common.views import HtmxRequest
from armybuilder.lists.sources import Source
from armybuilder.presenters import opponents
from armybuilder.presenters.heading import heading
from armybuilder.presenters.opponents import Opponent
from armybuilder.presenters.status import status
from rules.errors import InputError
from rules.odds.combat.rules_of import attack_rule
from rules.tree.report import Report


def _opponent(request: HtmxRequest, report: Report) -> tuple[Opponent | None, str]:
    """With the cause, if a new one cannot be read. The last one then stays."""
    data, found, error = request.POST or request.GET, None, ""
    for read in (opponents.posted, lambda *_: opponents.unsealed(data.get("opponent", ""))):
        try:
            if "no-opponent" not in data and (found := read(request, report)):
                _check_game(found.report, report)
                return found, error
        except InputError as refusal:
            error = error or str(refusal)
    return None, error


def _check_game(theirs: Report, mine: Report) -> None:
    if not theirs.game.is_same_game(mine.game):
        raise InputError(
            f"That is a list for {theirs.game.info.name}, not for {mine.game.info.name}."
        )
    attack_rule(theirs.tree)


def _figures(question: Asked, request: HtmxRequest) -> dict[str, Any]:
    data = request.POST or request.GET
    unit, _, target = data.get("pair", "").partition(" ")
    shows_grid = data.get("view") == "grid" and not unit
    # An opponent who has just been added takes the place of a typical target.
    is_new = question.theirs and not data.get("opponent") and request.method == "POST"
    target = target or ("" if is_new else data.get("target", ""))
    unit, target = chosen_pair(question, unit or data.get("unit", ""), target)
    by_points = data.get("shade") == "points"
    context: dict[str, Any] = {
        "unit": unit,
        "target": target,
        "shows_grid": shows_grid,
        "by_points": by_points,
    }
    try:
        if shows_grid:
            return context | {"grid": grid(question, by_points)}
        ticked = data.getlist("weapon") if data.get("weapons-of") == unit else []
        return context | {"pair": pair(question, unit, target, ticked)}
    except InputError as error:
        return context | {"refusal": str(error)}


def page(request: HtmxRequest, source: Source) -> HttpResponse:
    report = source.report
    opponent, error = _opponent(request, report)
    context: dict[str, Any] = {"heading": heading(source), "status": status(report), "error": error}
    try:
        question = asked(request.POST or request.GET, report, opponent.report if opponent else None)
    except InputError as refusal:
        context["refusal"] = str(refusal)
    else:
        sides = (
            ("My units", question.mine),
            ("Their units", question.theirs),
            ("Typical", question.typical),
        )
        context |= {
            "asked": question if question.mine else None,
            "sides": [
                (name, [(k, f.title) for k, f in each.items()]) for name, each in sides if each
            ],
            "opponent": opponent and opponents.shown(opponent),
            "sealed": opponents.seal(opponent) if opponent else "",
        } | (_figures(question, request) if question.mine else {})
    template = f"battle_plan/damage/page.html{'#damage' if request.htmx else ''}"
    return render(request, template, context)


damage = require_http_methods(["GET", "HEAD", "POST"])(page)
