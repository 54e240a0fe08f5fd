"""One row, for a judge."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.common.forms import first_error
from armybuilder.events import decisions
from armybuilder.events.access import Official, locked, official
from armybuilder.events.entry_pages import entry_page
from armybuilder.events.forms import ExtensionForm
from armybuilder.events.judging import refresh_verdicts
from armybuilder.events.models import Entry, Event, Status, Verdict
from armybuilder.events.names import clean_name
from armybuilder.events.room import check_room
from armybuilder.events.settling import settle
from armybuilder.lists.links import public_url
from rules.errors import InputError

_STATUSES = {
    "approve": Status.APPROVED,
    "allow": Status.ALLOWED,
    "refuse": Status.REFUSED,
    "send-back": Status.SENT_BACK,
    "reopen": Status.WAITING,
}


def _row(event: Event, number: int) -> Entry:
    if number < 2**63 and (found := event.entries.filter(pk=number).first()):
        return found
    raise Http404("This list has been removed from the event.")


def _decide(request: HttpRequest, who: Official, number: int) -> None:
    posted, action = request.POST, request.POST.get("do", "")
    if action == "settle":
        row = _row(who.event, number)
        decisions.check_seen(row, posted.get("seen", ""))
        told = settle(row, posted, timezone.now(), None)
        decisions.log(row, who.name, f"Settled: {'. '.join(told)}")
        return
    refresh_verdicts(who.event)
    with transaction.atomic():
        row = _row(locked(who.event), number)
        if action in _STATUSES:
            decisions.check_seen(row, posted.get("seen", ""))
            decisions.set_status(row, who.name, _STATUSES[action], posted.get("note", ""))
        elif action == "rename":
            decisions.rename(row, who.name, posted.get("name", ""))
        elif action == "extend":
            if not (form := ExtensionForm(posted)).is_valid():
                raise InputError(first_error(form))
            decisions.extend(row, who.name, form.cleaned_data["until"])
        else:
            raise InputError("The form does not say what to do.")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def entry(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    who, error = official(request, event_id), ""
    if request.method == "POST":
        try:
            _decide(request, who, number)
            return redirect(request.path)
        except InputError as refusal:
            error = str(refusal)
    row, others = _row(who.event, number), who.event.entries.only("event")
    has_player = row.attempts.exclude(player=None).exists()
    context = entry_page(request, row, can_settle=True) | {
        "is_organiser": who.is_organiser,
        "is_late": row.deadline and row.deadline < timezone.now(),
        "error": error,
        "typed": request.POST,
        "extension": ExtensionForm(initial={"until": row.extended}),
        # Once a player has used it, it is theirs alone.
        "receipt": "" if has_player else public_url(request, row.receipt_url),
        "previous": others.filter(pk__lt=number).last(),
        "next": others.filter(pk__gt=number).first(),
    }
    return render(request, "events/entry.html", context, status=400 if error else 200)


@require_POST
def add_row(request: HttpRequest, event_id: str) -> HttpResponse:
    """For a player who has no list yet, so that they can be given more time."""
    event, name = official(request, event_id).event, clean_name(request.POST.get("name", ""))
    with transaction.atomic():
        check_room(locked(event), 1)
        row, _ = event.entries.get_or_create(name=name, verdict=Verdict.MISSING)
    return redirect(row)
