"""The battle plan. The owner's settings are saved, and a reader's are only tried out."""

import secrets
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from armybuilder.battle_plan.damage.views import page as damage_page
from armybuilder.battle_plan.posted import applied, changed_army, field_error, posted_sections
from armybuilder.battle_plan.sections import SECTIONS
from armybuilder.battle_plan.sections.base import Section, shared_odds
from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest, with_outcome
from armybuilder.lists import room, store
from armybuilder.lists.models import Kind
from armybuilder.lists.sources import Source
from armybuilder.lists.store import Change, Saved
from armybuilder.presenters.forecast import arrival_rules
from armybuilder.presenters.forms import EditStamp, tab_of
from armybuilder.presenters.heading import heading
from armybuilder.presenters.status import status
from rules.catalogue.attack_rule import AttackRule
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.odds.combat.rules_of import has_attacks
from rules.tree.report import Report


def _save(saved: Saved, data: QueryDict) -> Saved:
    stamp = EditStamp(data)
    if not stamp.is_valid():
        raise InputError(first_error(stamp))
    made_on, tab = stamp.cleaned_data["version"], stamp.cleaned_data["tab"]
    # A retry can come from another page, with that page's token.
    key = store.edit_key(sorted(p for p in data.lists() if p[0] != "csrfmiddlewaretoken"))

    def apply(current: Saved) -> Change:
        return Change(
            changed_army(current, data, made_on, tab), Kind.BATTLE_PLAN, "Changed the battle plan"
        )

    return store.save_edit(saved.army_list, key, tab, apply)[0]


def _shown(section: Section) -> dict[str, Any]:
    shown: dict[str, Any] = {"form": section, "template": section.template}
    try:
        return shown | {"figures": section.figures()}
    except InputError as error:
        return shown | {"refusal": str(error)}


def _opens_on_damage(report: Report) -> bool:
    """In a game with no reserve rolls, unless the player has held a unit back."""
    return any(isinstance(rule, AttackRule) for rule in report.rules) and not arrival_rules(report)


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HtmxRequest, source: Source) -> HttpResponse:
    report, saved, error = source.report, source.saved, ""
    if request.method != "POST" and "reserves" not in request.GET and _opens_on_damage(report):
        return damage_page(request, source)
    invalid: dict[str, Any] = {}
    refusal = ""
    if request.method == "POST":
        posted = posted_sections(report, request.POST)
        try:
            if saved:
                room.charge_edit(request, saved.army_list.owner_id, saved.army)
                saved = _save(saved, request.POST)
            report = saved.report if saved else evaluate(applied(posted, report.army), report.game)
            invalid = {section.slug: section.data for section in posted if not section.is_valid()}
            refusal = field_error(posted, request.POST.get("changed", ""))
        except InputError as cause:
            error = refusal = f"{cause} Nothing was changed."
    odds = shared_odds(report)
    sections = [
        kind(report, invalid.get(kind.slug), odds) for kind in SECTIONS if kind.applies(report)
    ]
    context = {
        "heading": heading(source),
        "status": status(report),
        "sections": list(map(_shown, sections)),
        "has_attacks": has_attacks(report),
        "error": error,
        "refusal": refusal,
        "stamp": {
            "version": saved.version.number,
            "key": secrets.token_hex(8),
            "tab": tab_of(request),
        }
        if saved
        else {},
    }
    page = f"battle_plan/page.html{'#plan' if request.htmx else ''}"
    response = render(request, page, context)
    return with_outcome(response, refusal) if saved and request.method == "POST" else response
