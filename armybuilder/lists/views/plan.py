"""The battle plan. The owner's settings are saved, and a reader's are only tried out."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from armybuilder.lists import room, stale, store
from armybuilder.lists.forms import EditStamp, first_error
from armybuilder.lists.pages.status import byline, status
from armybuilder.lists.plan import SECTIONS
from armybuilder.lists.plan.postings import Postings
from armybuilder.lists.plan.section import Section, shared_odds
from armybuilder.lists.sources import Source
from armybuilder.lists.store import Change, Saved
from armybuilder.lists.views.builder import is_partial, tab_of
from rules.army.model import Army
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.report import Report


def _posted(report: Report, data: QueryDict) -> list[Section]:
    """The sections that were on the posted page, postings first.

    Postings decide which others there are, and a reader's are in the post alone.
    """
    postings = Postings(report, data)
    army = _applied([_usable(postings, data)], report.army)
    after = report if army == report.army else evaluate(army, report.game)
    sections: list[Section] = [postings]
    for kind in SECTIONS:
        if kind is not Postings and (found := next(filter(kind.applies, (after, report)), None)):
            sections.append(kind(found, data))
    return [section for section in sections if section.is_bound]


def _usable(section: Section, data: QueryDict) -> Section:
    """The section with each impossible value put back, so that its other fields still count."""
    if section.is_valid():
        return section
    mended = data.copy()
    for field in section:
        if field.errors:
            values = field.initial if isinstance(field.initial, list | tuple) else [field.initial]
            mended.setlist(field.html_name, [str(value) for value in values if value is not None])
    return type(section)(section.report, mended)


def _applied(sections: list[Section], army: Army) -> Army:
    for section in sections:
        army = section.apply(army) if section.is_valid() else army
    return army


def _save(saved: Saved, sections: list[Section], data: QueryDict) -> Saved:
    stamp = EditStamp(data)
    if not stamp.is_valid():
        raise InputError(first_error(stamp))
    made_on, tab = stamp.cleaned_data["version"], stamp.cleaned_data["tab"]

    def apply(current: Saved) -> Change:
        if stale.changes_elsewhere(current, made_on, tab):
            # The form posts every setting, so take only those that differ from what it showed.
            shown = store.at(current.army_list, made_on)
            posted = [_usable(section, data) for section in _posted(shown.report, data)]
            army = stale.merge(shown.army, _applied(posted, shown.army), current.army)
        else:
            army = _applied(sections, current.army)
        return Change(army, "Changed the battle plan")

    return store.save_edit(saved.army_list, store.edit_key(sorted(data.lists())), tab, apply)[0]


def _shown(section: Section) -> dict[str, Any]:
    shown: dict[str, Any] = {"form": section, "template": f"lists/plan/{section.slug}.html"}
    try:
        return shown | {"figures": section.figures()}
    except InputError as error:
        return shown | {"refusal": str(error)}


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, source: Source) -> HttpResponse:
    report, saved, error = source.report, source.saved, ""
    invalid: set[str] = set()
    if request.method == "POST":
        posted = _posted(report, request.POST)
        usable = [_usable(section, request.POST) for section in posted]
        try:
            if saved:
                room.charge_edit(request, saved.army_list.owner_id, saved.army)
                saved = _save(saved, usable, request.POST)
            report = saved.report if saved else evaluate(_applied(usable, report.army), report.game)
            invalid = {section.slug for section in posted if not section.is_valid()}
        except InputError as refusal:
            error = f"{refusal} Nothing was changed."
    odds = shared_odds(report)
    sections = [
        kind(report, request.POST if kind.slug in invalid else None, odds)
        for kind in SECTIONS
        if kind.applies(report)
    ]
    context = {
        "source": source,
        "report": report,
        "byline": byline(report),
        "status": status(report),
        "sections": list(map(_shown, sections)),
        "error": error,
        "stamp": {
            "version": saved.version.number,
            "key": secrets.token_hex(8),
            "tab": tab_of(request),
        }
        if saved
        else {},
    }
    return render(request, f"lists/plan/page.html{'#plan' if is_partial(request) else ''}", context)
