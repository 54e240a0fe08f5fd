"""The planner's page, which the builder shows in a dialog. Only a POST starts a search."""

import secrets
from typing import Any

import msgspec
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import job_of, start
from armybuilder.lists import access, collection, store
from armybuilder.lists.store import Saved
from armybuilder.planner import page, wording
from armybuilder.planner.searches import Question, QuestionForm, search
from armybuilder.presenters.forecast import arrival_rules
from armybuilder.presenters.forms import OwnershipForm
from armybuilder.presenters.search_outcomes import outcome_json
from armybuilder.presenters.status import status
from armybuilder.throttle.limits import HINTS, PLANNING, charge, throttled
from rules.army.battle_plan import LAST_TURN
from rules.errors import InputError
from rules.planner import KINDS, quick_fixes

_TOOLS = ("fix", "fill", "aim")
# The others get their fixes when the player asks for each.
_PROBLEMS_FIXED_UNASKED = 3
# Shared between them, as they run in the web worker, beside other players' edits.
_STEPS_UNASKED = 4_000


@require_safe
@never_cache
def planner(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    job = _own_job(saved, request.GET.get("job", ""))
    if job and request.htmx:
        context = {"list_id": saved.army_list.pk, "in_builder": True}
        return render(request, "planner/_answer.html", context | _answer(saved, job))
    return _render(request, saved, job, request.GET.get("tool", ""))


@require_POST
def ask(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved, data = store.newest(access.own_list(request, list_id)), _fields(request)
    try:
        question = QuestionForm(data).question()
    except InputError as error:
        return _render(request, saved, None, data.get("tool", ""), str(error))
    return _start(request, saved, msgspec.to_builtins(question))


@require_POST
@throttled(HINTS)
def fixes(request: HtmxRequest, list_id: str) -> HttpResponse:
    """The one-click fixes of the first few problems. Each search is small enough to wait for."""
    saved = store.newest(access.own_list(request, list_id))
    report, wishes, found = saved.report, collection.wishes(saved), []
    if request.POST.get("version") == str(saved.version.number):
        problems = report.repairable[:_PROBLEMS_FIXED_UNASKED]
        for problem in problems:
            steps = _STEPS_UNASKED // len(problems)
            outcome = outcome_json(report, quick_fixes(report, problem, wishes, steps))
            found.append((problem.handle, page.cards(list_id, saved.version.number, outcome)))
    context = {"list_id": saved.army_list.pk, "fixes": found}
    return render(request, "planner/_fixes.html", context)


@require_POST
def owned(request: HtmxRequest, list_id: str) -> HttpResponse:
    """Notes what the player owns, and asks the last question again."""
    saved, data = store.newest(access.own_list(request, list_id)), _fields(request)
    form, job = OwnershipForm(data), _own_job(saved, data.get("job", ""))
    if not form.is_valid():
        raise InputError(first_error(form))
    form.save(saved)
    tool = data.get("tool", "")
    tool = tool if tool in _TOOLS else ""
    if job:
        response = _start(request, saved, job.arguments["question"])
    elif request.htmx:
        response = _render(request, saved, None, tool)
    else:
        response = redirect(reverse("planner", args=[list_id], query={"tool": tool}))
    response["HX-Trigger"] = "ownership"
    return response


def _fields(request: HtmxRequest) -> QueryDict:
    data = request.POST.copy()
    data.update(request.GET)
    return data


def _own_job(saved: Saved, job_id: str) -> Job | None:
    job = job_of(search, job_id) if job_id else None
    if job and job.arguments["list_id"] != saved.army_list.pk:
        raise Http404("That search was made for another list.")
    return job


def _start(request: HtmxRequest, saved: Saved, question: dict[str, Any]) -> HttpResponse:
    charge(request, PLANNING)
    army_list, version = saved.army_list, saved.version.number
    job = start(
        search,
        quick=True,
        visitor=request,
        list_id=army_list.pk,
        version=version,
        question=question,
    )
    if request.htmx:
        return _render(request, saved, job)
    return redirect(reverse("planner", args=[army_list.pk], query={"job": job.pk}))


def _answer(saved: Saved, job: Job) -> dict[str, Any]:
    version = job.arguments["version"]
    return {
        "job": job,
        "question": msgspec.convert(job.arguments["question"], Question),
        "outcome": job.result,
        "cards": page.cards(saved.army_list.pk, version, job.result) if job.result else [],
        "stale": version != saved.version.number,
        "version": version,
        "key": secrets.token_hex(8),
    }


def _render(
    request: HtmxRequest, saved: Saved, job: Job | None, tool: str = "", error: str = ""
) -> HttpResponse:
    report = saved.report
    if tool not in _TOOLS:
        tool = "fix" if report.repairable and report.points else "fill"
    context: dict[str, Any] = _answer(saved, job) if job else {"question": Question(tool)}
    context |= {
        "list_id": saved.army_list.pk,
        "in_builder": bool(request.htmx),
        "title": store.title(report),
        "status": status(report),
        "is_empty": not report.points,
        "error": error,
        "tools": _TOOLS,
        "kinds": KINDS,
        "no_limit": wording.NO_LIMIT,
        "turns": range(1, LAST_TURN + 1),
        "has_odds": bool(arrival_rules(report)),
        "reserves": page.reserves(report) if context["question"].tool == "aim" else [],
        "locked": [
            item.title for item in report.items if item.ref in saved.army.battle_plan.locked
        ],
        "holdings": collection.holdings(saved),
    }
    if request.htmx:
        return render(request, "planner/page.html#planner", context)
    return render(request, "planner/page.html", context, status=400 if error else 200)
