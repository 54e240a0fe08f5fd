"""A unit, an option or a detachment as it would be if taken. Nothing is saved."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.builder.panel import ownership
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, collection, store
from armybuilder.presenters.outline import squads_of
from rules.choices.homes import add_unit
from rules.datasheets.datasheet import datasheet
from rules.editing.applying import Applied, apply
from rules.editing.edits import AddDetachment, SetOption
from rules.editing.working_tree import number_held
from rules.evaluation.evaluator import evaluate
from rules.tree.nodes import PICK
from rules.tree.report import Report


def _taken(report: Report, parent_ref: str, key: str, faction: str) -> tuple[Applied, str, int]:
    """The list with it, the edit's action, and for an option the count that it would have."""
    army, game, parent = report.army, report.game, report.tree.by_ref.get(parent_ref)
    if faction:
        return apply(army, game, AddDetachment(parent_ref, key, faction)), "add-detachment", 0
    if not parent or parent.role is not PICK:
        return add_unit(report, parent_ref, key), "add-unit", 0
    offer = parent.menu.get(key)
    has = number_held(parent, offer) if offer else 0
    count = has or (parent.number if offer and offer.collective else 1)
    return (
        apply(army, game, SetOption(parent_ref, key, count=count)),
        "" if has else "option",
        count,
    )


@require_safe
@never_cache
def preview(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    asked = {name: request.GET.get(name, "") for name in ("parent", "entry", "faction")}
    taken, action, count = _taken(saved.report, *asked.values())
    after = evaluate(taken.army, saved.game)
    node = after.tree.by_ref[taken.ref]
    had = {problem.key for problem in saved.report.open_errors}
    new = (
        p for p in after.open_errors if p.key not in had and p.code in ("too-many", "unavailable")
    )
    context = {
        "list_id": list_id,
        "in_builder": bool(request.htmx),
        "asked": asked,
        "action": action,
        "count": count,
        "name": node.name,
        "points": node.points,
        "squads": squads_of(node.offer),
        "is_barred": bool(action) and any(new),
        "sheet": datasheet(node),
        "ownership": ownership(node, collection.owned(saved)),
    }
    return render(request, f"builder/preview.html{'#unit' if request.htmx else ''}", context)
