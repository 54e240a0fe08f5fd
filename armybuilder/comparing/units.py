"""Two or three units, or loadouts of one, side by side before choosing."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, store
from armybuilder.presenters.damage import FigureRow, attacks_needed, figure_row, typical_wounds
from rules.choices import catalogue
from rules.choices.free_picks import open_options
from rules.choices.homes import add_unit
from rules.datasheets.datasheet import Datasheet, datasheet
from rules.editing.applying import apply
from rules.editing.edits import SetOption
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.odds.combat.fighters import fighter
from rules.odds.combat.rules_of import attack_rule, has_attacks
from rules.tree.bounds import local_range
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.tree.terms import is_commander_mark

_COLUMNS = 3
_MAX_OPTIONS = 150


@dataclass
class Column:
    number: int
    # The ref of one of the list's units, or a detachment's ref and a key in its catalogue.
    unit: str = ""
    # Likewise an option, under the ref of its parent.
    option: str = ""
    options: list[tuple[str, str]] = field(default_factory=list)
    title: str = ""
    points: Number = 0
    sheet: Datasheet | None = None
    # The edit that takes it, as its action and its query.
    action: str = ""
    query: str = ""


def _units(report: Report) -> list[tuple[str, list[tuple[str, str]]]]:
    own = (unit for unit in report.units if unit.known and not is_army_setting(unit))
    groups = [("In the list", [(unit.ref, report.tree.distinct_title(unit)) for unit in own])]
    for home in (each for each in report.tree.root.detachments if each.takes_units):
        for section in catalogue.units(report, home).sections:
            groups.append((section.name, [(f"{home.ref} {i.key}", i.name) for i in section.items]))
    return [group for group in groups if group[1]]


def _options(unit: Node) -> Iterator[tuple[str, Node]]:
    for parent in (unit, *unit.descendants()):
        for option in open_options(parent, parent.menu.items):
            if not is_commander_mark(option):
                yield f"{parent.ref} {option.entry.key}", option


def _count(option: Node) -> int:
    """As many as may have it, so that a loadout is the whole squad's."""
    assert option.parent
    return max(local_range(option)[1] or option.parent.number, 1)


def _fill_in(column: Column, report: Report) -> Node:
    parent, _, key = column.unit.partition(" ")
    ref = parent
    if key:
        army, ref, _ = add_unit(report, parent, key)
        report = evaluate(army, report.game)
        column.action, column.query = "add-unit", urlencode({"parent": parent, "entry": key})
    unit = report.tree.by_ref[ref]
    column.title = report.tree.distinct_title(unit) if not key else unit.name
    options = dict(list(_options(unit))[:_MAX_OPTIONS])
    column.options = [
        (value, o.name if o.parent is unit or not o.parent else f"{o.name} ({o.parent.name})")
        for value, o in options.items()
    ]
    if option := options.get(column.option):
        holder, _, entry = column.option.partition(" ")
        edit = SetOption(holder, entry, count=_count(option))
        unit = evaluate(apply(report.army, report.game, edit).army, report.game).tree.by_ref[ref]
        column.title += f" with {option.name}"
        column.action = "" if key else "option"
        column.query = urlencode({"ref": holder, "entry": entry, "count": edit.count})
    column.points, column.sheet = unit.points, datasheet(unit)
    return unit


def _figures(units: list[Node]) -> list[tuple[str, str, list[FigureRow]]]:
    rule = attack_rule(units[0].tree)
    alone = [fighter(unit, rule, alone=True) for unit in units]
    wounds = [typical_wounds(each, rule) for each in alone]
    needed = [attacks_needed(each, rule) for each in alone]

    def per_100(figure: float | None, unit: Node) -> float | None:
        return None if figure is None or unit.points <= 0 else 100 * figure / float(unit.points)

    dealt = [
        figure_row(target.name, [per_100(w[n], u) for w, u in zip(wounds, units, strict=True)])
        for n, target in enumerate(rule.targets)
    ]
    taken = [
        figure_row(w.name, [each[n] for each in needed], True) for n, w in enumerate(rule.weapons)
    ]
    return [
        ("Wounds dealt for 100 points", "The mean, by shooting and then fighting.", dealt),
        ("Attacks that it takes to kill", "The mean, with a typical weapon.", taken),
    ]


@require_safe
@never_cache
def compare_units(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    report, groups = saved.report, _units(saved.report)
    known = {value for _, group in groups for value, _ in group}
    columns = [
        Column(n, request.GET.get(f"unit{n}", ""), request.GET.get(f"option{n}", ""))
        for n in range(1, _COLUMNS + 1)
    ]
    units = [_fill_in(column, report) for column in columns if column.unit in known]
    tables, gap = [], ""
    try:
        tables = _figures(units) if units and has_attacks(report) else []
    except InputError as error:
        gap = str(error)
    context = {
        "list_id": list_id,
        "title": store.title(report),
        "version": saved.version.number,
        "key": secrets.token_hex(8),
        "groups": groups,
        "columns": columns,
        "filled": [column for column in columns if column.title],
        "tables": tables,
        "gap": gap,
    }
    return render(request, f"comparing/units.html{'#units' if request.htmx else ''}", context)
