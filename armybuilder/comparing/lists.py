"""Any two lists or versions, side by side."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.lists import access, store
from armybuilder.lists.models import ListVersion
from armybuilder.presenters.damage import FigureRow, figure_row, typical_wounds
from armybuilder.presenters.opponents import find_opponent
from armybuilder.presenters.status import Status, status
from rules.datasheets.totals import totals
from rules.errors import InputError
from rules.odds import arrival_odds, percent
from rules.odds.combat.fighters import fighters
from rules.odds.combat.rules_of import attack_rule, has_attacks
from rules.planner import Aim
from rules.tree.report import Report
from rules.upgrade.comparison import compare

_MAX_CHOICES = 200


@dataclass(frozen=True)
class Side:
    # A list's id, that with "@" and a version's number, or a link.
    key: str
    title: str
    url: str
    report: Report


def _side(request: HttpRequest, key: str) -> Side:
    list_id, _, number = key.partition("@")
    if "/" in key or not list_id.isalnum():
        found = find_opponent(key)
        return Side(key, found.title, found.url, found.report)
    army_list = access.own_list(request, list_id)
    if not (number.isdecimal() and len(number) < 10):
        saved = store.newest(army_list)
        return Side(list_id, store.title(saved.report), army_list.get_absolute_url(), saved.report)
    saved = store.at(army_list, int(number))
    title = f"{store.title(saved.report)}, {saved.version.name or f'version {int(number)}'}"
    return Side(key, title, reverse("version", args=[list_id, int(number)]), saved.report)


def _choices(request: HttpRequest, sides: list[Side]) -> dict[str, str]:
    """The visitor's lists, and their versions that have a name."""
    lists = dict(access.own_lists(request).values_list("pk", "name")[:_MAX_CHOICES])
    named = ListVersion.objects.filter(~Q(name=""), army_list__in=list(lists))
    rows = named.order_by("-pk").values_list("army_list", "number", "name")[:_MAX_CHOICES]
    versions = {f"{key}@{number}": f"{lists[key]}, {name}" for key, number, name in rows}
    return lists | versions | {side.key: side.title for side in sides}


def _damage(reports: list[Report]) -> list[FigureRow]:
    if not all(map(has_attacks, reports)) or not reports[0].game.is_same_game(reports[1].game):
        return []
    rule = attack_rule(reports[-1].tree)
    each = [
        [typical_wounds(unit, rule) for unit in fighters(r, attack_rule(r.tree))] for r in reports
    ]
    return [
        figure_row(
            target.name,
            [
                None if any(u[n] is None for u in units) else sum(u[n] or 0 for u in units)
                for units in each
            ],
        )
        for n, target in enumerate(rule.targets)
    ]


def _arrivals(reports: list[Report]) -> list[FigureRow]:
    goal = Aim()
    odds = [arrival_odds(report, goal.turn) for report in reports]
    if not any(each.arrivals for each in odds):
        return []
    chances = [each.all_by_turn[-1] for each in odds]
    cells = [(percent(chance), chance > min(chances)) for chance in chances]
    expected: list[float | None] = [float(goal.figure(report)) for report in reports]
    return [
        figure_row(f"Points expected on the table by turn {goal.turn}", expected, whole=True),
        FigureRow(title=f"Everything has arrived by turn {goal.turn}", cells=cells),
    ]


def _figures(sides: list[Side]) -> dict[str, Any]:
    reports = [side.report for side in sides]
    sums = list(map(totals, reports))
    rows = [
        figure_row(name, [each.get(name, 0) for each in sums], True) for name in sums[0] | sums[1]
    ]
    tables, gaps = [("Totals", "", rows)], []
    note = "The mean, summed over the units, each shooting and then fighting a fresh target."
    for title, remark, work in (("Wounds dealt", note, _damage), ("Arrivals", "", _arrivals)):
        try:
            tables.append((title, remark, work(reports)))
        except InputError as error:
            gaps.append(str(error))
    heads: list[tuple[str, str, Status]] = [(s.title, s.url, status(s.report)) for s in sides]
    return {"comparison": compare(*reports), "heads": heads, "tables": tables, "gaps": gaps}


@require_safe
@never_cache
def compare_lists(request: HttpRequest) -> HttpResponse:
    sides, errors, chosen = [], [], []
    for name in ("a", "b"):
        key = (request.GET.get(f"{name}-link") or request.GET.get(name, "")).strip()[:500]
        try:
            sides += [_side(request, key)] if key else []
        except (InputError, Http404) as error:
            errors.append(str(error))
        chosen.append((name, key))
    context = {"chosen": chosen, "choices": _choices(request, sides).items(), "errors": errors}
    return render(request, "comparing/lists.html", context | (_figures(sides) if sides[1:] else {}))
