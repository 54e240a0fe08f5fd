"""An organiser's events, and the table of one."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.common.downloads import download
from armybuilder.common.views import takes_up_to
from armybuilder.events import decisions, names, own_rules
from armybuilder.events.access import events_of, locked, official, organiser
from armybuilder.events.batches import add_batch, batch_key, open_batches
from armybuilder.events.forms import EventForm, read_batch
from armybuilder.events.judging import refresh_verdicts
from armybuilder.events.models import ACCEPTED, Entry, Event, Status, Verdict
from armybuilder.events.publishing import note_withdrawal
from armybuilder.events.submissions import Batch
from armybuilder.games.list_files import file_stem
from armybuilder.games.releases import open_release
from armybuilder.lists import access, links, room
from armybuilder.lists.models import Player, new_token
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_BYTES
from rules.formats.price_sheet.writer import SheetRow, write_csv
from rules.words import fold


def _drop_form(request: HttpRequest, error: str) -> dict[str, Any]:
    return {"key": new_token(), "text": request.POST.get("text", ""), "error": error}


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def events(request: HttpRequest) -> HttpResponse:
    form, error = EventForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            return access.remember(request, redirect(_create(request, form.cleaned_data)))
        except InputError as refusal:
            error = str(refusal)
    elif form.is_bound and request.FILES:
        error = "Nothing was checked. Correct what is marked, and choose the files again."
    own = (
        events_of(access.known_player(request)).annotate(size=Count("entries")).order_by("-created")
    )
    context = {"form": form, "events": own} | _drop_form(request, error)
    return render(request, "events/events.html", context, status=400 if form.is_bound else 200)


def _create(request: HttpRequest, terms: dict[str, Any]) -> Event:
    text, files = request.POST.get("text", ""), request.FILES.getlist("files")
    has_lists = files or text.strip()
    batch = read_batch(text, files) if has_lists else Batch("", [])
    key = batch_key(ascii((request.POST.get("key"), terms)), batch)
    game = open_release(terms.pop("release"))
    terms["name"] = terms["name"] or f"{game.info.name} event"
    with transaction.atomic():
        # Locked, so that the second click of two waits for the first one's event.
        owner = Player.objects.select_for_update().get(pk=access.player_for(request).pk)
        if not (made := owner.events.filter(batches__key=key).first()):
            room.check_new_event(owner)
            made = owner.events.create(release_id=game.release, **terms)
        if has_lists:
            add_batch(request, made, batch, key)
        else:
            made.batches.get_or_create(key=key, added=True)
    return made


def _filtered(request: HttpRequest, event: Event) -> tuple[list[Entry], list[Entry]]:
    """The rows that have the words searched for, and those of them that have the verdict."""
    refresh_verdicts(event)
    words = [fold(word) for word in request.GET.get("q", "")[:100].split()]
    found = []
    for row in event.entries.defer("document", "text"):
        said = fold(" ".join((row.name, row.origin, row.faction, *(m for _, m in row.reasons))))
        if all(word in said for word in words):
            found.append(row)
    verdict = request.GET.get("verdict")
    if verdict == "waiting":
        return found, [row for row in found if row.status == Status.WAITING]
    return found, [r for r in found if verdict not in Verdict.values or r.final_verdict == verdict]


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    who, error = official(request, event_id), ""
    event = who.event
    if request.method == "POST":
        try:
            batch = read_batch(request.POST.get("text", ""), request.FILES.getlist("files"))
            add_batch(request, event, batch, batch_key(request.POST.get("key", ""), batch))
            return redirect(event)
        except InputError as refusal:
            error = str(refusal)
    # These first, so that a page which says that a batch is done has its rows.
    batches, seen = open_batches(event), decisions.last_attempt(event)
    found, rows = _filtered(request, event)
    counts = Counter(row.final_verdict for row in found)
    filters = [
        ("", "All", len(found)),
        ("waiting", "To judge", sum(row.status == Status.WAITING for row in found)),
        *((each.value, each.label, counts[each]) for each in Verdict if counts[each]),
    ]
    verdict = request.GET.get("verdict", "")
    everyone = list(event.entries.only("event", "name", "verdict", "status"))
    namesakes = Counter(names.name_key(row.name) for row in everyone if row.name)
    url = links.public_url(request, event.public_url)
    context = {
        "event": event,
        "is_organiser": who.is_organiser,
        "link": {"url": url, "qr": links.qr_code(url), "reach": links.reach(url)},
        "own_rules": own_rules.sentences(event),
        "job": next((row.job for row in reversed(batches) if not row.failed), None),
        "failures": [row for row in batches if row.failed],
        "rows": [(row, namesakes[names.name_key(row.name)] > 1) for row in rows],
        "seen": seen,
        "size": len(everyone),
        "approved": sum(row.status in ACCEPTED for row in everyone),
        "approvable": sum(row.verdict == Verdict.LEGAL and not row.status for row in everyone),
        "missing": names.missing(event.expected, everyone),
        "filters": filters,
        "verdict": verdict if verdict in (*Verdict.values, "waiting") else "",
        "search": request.GET.get("q", "")[:100],
    } | _drop_form(request, error)
    return render(request, "events/event.html", context, status=400 if error else 200)


@require_safe
@never_cache
def table(request: HttpRequest, event_id: str) -> HttpResponse:
    event = official(request, event_id).event
    rows: list[SheetRow] = [
        ["List", "From", "Faction", "Points", "Limit", "Verdict", "Reasons", "Page"]
    ]
    rows += (
        [
            *(row.name, row.origin, row.faction, row.points, event.limit),
            row.final_verdict.label.lower(),
            " | ".join(_reasons(row)),
            links.public_url(request, row.get_absolute_url()),
        ]
        for row in _filtered(request, event)[1]
    )
    name = file_stem(event.name, "event")
    return download(write_csv(rows), f"{name}.csv", "text/csv; charset=utf-8")


def _reasons(row: Entry) -> list[str]:
    is_overruled = row.status in (Status.ALLOWED, Status.REFUSED)
    return [f"Overruled: {row.note}"] * is_overruled + [message for _, message in row.reasons]


def _numbers(request: HttpRequest, field: str) -> list[int]:
    return [int(n) for n in request.POST.getlist(field) if n.isdecimal() and len(n) < 18]


def _back(request: HttpRequest, event: Event) -> HttpResponse:
    return redirect(f"{event.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))


@require_POST
def approve(request: HttpRequest, event_id: str) -> HttpResponse:
    """The Legal lists that wait. One that has come since the page was shown goes on waiting."""
    who = official(request, event_id)
    refresh_verdicts(who.event)
    with transaction.atomic():
        for row in locked(who.event).entries.filter(verdict=Verdict.LEGAL, status=Status.WAITING):
            if not decisions.is_newer_than(row, request.POST.get("seen", "")):
                decisions.set_status(row, who.name, Status.APPROVED)
    return _back(request, who.event)


@require_POST
def remove(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organiser(request, event_id).event
    with transaction.atomic():
        rows = locked(event).entries.filter(pk__in=_numbers(request, "entry"))
        for row in rows:
            note_withdrawal(row)
        if rows.delete()[0]:
            # Sending these lists again is now no double click.
            event.batches.filter(added=True).delete()
        event.batches.filter(pk__in=_numbers(request, "batch")).delete()
    return _back(request, event)
