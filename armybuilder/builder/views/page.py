"""The builder's page, and the parts of it that load by themselves."""

import secrets
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.builder.catalogue_pane import catalogue_pane
from armybuilder.builder.panel import panel
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, store
from armybuilder.lists.ownership import not_owned
from armybuilder.lists.store import Saved
from armybuilder.presenters.forecast import arrival_rules, forecast
from armybuilder.presenters.forms import tab_of
from armybuilder.presenters.gaps import faction_gaps, gaps_by_row
from armybuilder.presenters.outline import Outline, frames_inside, trait_picker
from armybuilder.presenters.release_note import release_note
from armybuilder.presenters.status import byline, status
from armybuilder.presenters.view_state import ViewState
from rules.choices.pairings import pairings
from rules.datasheets.card import card
from rules.editing import picking
from rules.evaluation.evaluator import evaluate
from rules.typed_numbers import unmistakable


def _base_context(saved: Saved, view: ViewState) -> dict[str, Any]:
    list_url = saved.army_list.get_absolute_url()
    return {"list_url": list_url, "view": view, "not_owned": not_owned(saved)}


def _catalogue_context(request: HtmxRequest, saved: Saved, view: ViewState) -> dict[str, Any]:
    search, faction = request.GET.get("q", "")[:100].strip(), request.GET.get("from", "")
    return {"catalogue": catalogue_pane(saved.report, view, search, faction)}


def render_builder(
    request: HtmxRequest, saved: Saved, view: ViewState, status_code: int = 200, **notice: str
) -> HttpResponse:
    """`notice` can hold an `error`, a `message`, and the ref of what is `new`."""
    report = saved.report
    outline = Outline(report)
    row = outline.rows.get(view.open)
    stamp = {
        "csrfmiddlewaretoken": get_token(request),
        "version": saved.version.number,
        "key": secrets.token_hex(8),
        "tab": tab_of(request),
    }
    for detachment in report.detachments:
        detachment_row = outline.rows[detachment.ref]
        detachment_row.trait_picker = trait_picker(report, detachment)
        detachment_row.frames = frames_inside(detachment)
        detachment_row.pairings = [
            pairing
            for pairing in pairings(report, detachment)
            if detachment_row is row
            or pairing.current
            or any(partner.node.faction == detachment.faction for partner in pairing.partners)
        ]
    for ref, gaps in gaps_by_row(report, view.open).items():
        outline.rows[ref].gaps = gaps
    tree = report.tree
    context = _base_context(saved, view) | {
        "saved": saved,
        "title": store.title(report),
        "byline": byline(report),
        "outline": outline,
        "release": release_note(saved.game.release),
        "faction_gaps": faction_gaps(report),
        "status": status(report),
        "panel": panel(report, row.node, bool(view.hidden)) if row else None,
        "locked_refs": saved.army.battle_plan.locked,
        "target": view.target(report).ref,
        "limit": "" if report.limit is None else unmistakable(report.limit),
        "other_limits": [
            (
                key,
                cost_type.name,
                unmistakable(saved.army.limits[key]) if key in saved.army.limits else "",
            )
            for key, cost_type in tree.cost_types.items()
            if key != tree.points_type and (tree.shows_cost(key) or key in saved.army.limits)
        ],
        "has_odds": bool(arrival_rules(report)),
        # Every form carries these, so that it works without scripts too.
        "stamp": format_html_join(
            "", '<input type="hidden" name="{}" value="{}">', (stamp | view.fields()).items()
        ),
        "notice": notice,
    }
    if request.htmx:
        response = render(request, "builder/page.html#builder", context, status=status_code)
        response["HX-Replace-Url"] = saved.army_list.get_absolute_url() + view.query()
        return response
    context |= _catalogue_context(request, saved, view) | {"whole_page": True}
    return render(request, "builder/page.html", context, status=status_code)


@require_safe
@never_cache
def builder(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    return render_builder(request, saved, ViewState.read(request.GET))


@require_safe
@never_cache
def catalogue(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved, view = store.newest(access.own_list(request, list_id)), ViewState.read(request.GET)
    context = _base_context(saved, view) | _catalogue_context(request, saved, view)
    return render(request, "builder/_catalogue.html", context)


@require_safe
@never_cache
def preview(request: HtmxRequest, list_id: str) -> HttpResponse:
    """A unit's card as it would be if added. Nothing is saved."""
    saved = store.newest(access.own_list(request, list_id))
    parent, key = request.GET.get("parent", ""), request.GET.get("entry", "")
    army, ref = picking.add_pick(saved.army, saved.game, parent, key)
    unit = evaluate(army, saved.game).tree.by_ref[ref]
    context = _base_context(saved, ViewState()) | {"unit": unit, "card": card(unit)}
    context |= {"parent": parent, "key": key, "can_add": bool(request.htmx)}
    return render(request, f"builder/preview.html{'#unit' if request.htmx else ''}", context)


@require_safe
@never_cache
def odds(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    context = _base_context(saved, ViewState()) | {"forecast": forecast(saved.report)}
    template = "presenters/_odds.html" if request.htmx else "builder/odds.html"
    return render(request, template, context | {"editable": bool(request.htmx)})
