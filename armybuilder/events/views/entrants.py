"""An event's link and a receipt, for players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.common.views import arrival, takes_up_to
from armybuilder.events import decisions, own_rules
from armybuilder.events.access import by_code, by_receipt, entries_of, lists_offered
from armybuilder.events.entry_pages import entry_page
from armybuilder.events.hand_ins import MAX_BYTES, charge_hand_in, check_time, hand_in
from armybuilder.events.models import Entry, Event
from armybuilder.events.settling import settle
from armybuilder.events.views.readers import lists_shown
from armybuilder.lists import access
from armybuilder.lists.links import public_url
from rules.errors import InputError


def _form(request: HttpRequest, event: Event, entry: Entry | None, error: str) -> dict[str, Any]:
    deadline = entry.deadline if entry else event.deadline
    terms = {"release": event.release_id, "limit": event.limit}
    slug = event.release.manifest["info"]["slug"]
    return {
        "event": event,
        "own_rules": own_rules.sentences(event),
        "deadline": deadline,
        "is_open": deadline is None or timezone.now() <= deadline,
        "lists": lists_offered(request, event),
        "new_list": reverse("new-list", args=[slug], query=terms),
        "error": error,
        "typed": request.POST,
    }


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def event_link(request: HttpRequest, code: str) -> HttpResponse:
    event, error = by_code(code), ""
    if request.method == "POST":
        charge_hand_in(request)
        try:
            return access.remember(request, redirect(hand_in(request, event).receipt_url))
        except InputError as refusal:
            error = str(refusal)
    own = entries_of(access.known_player(request)).filter(event=event).defer("document", "text")
    context = _form(request, event, None, error) | {"own": own} | lists_shown(request, event)
    return render(request, "events/link.html", context, status=400 if error else 200)


def _settle(request: HttpRequest, entry: Entry) -> None:
    check_time(entry.deadline, arrival(request))
    decisions.check_seen(entry, request.POST.get("seen", ""))
    settle(entry, request.POST, arrival(request), access.player_for(request))


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def receipt(request: HttpRequest, receipt: str) -> HttpResponse:
    entry, error = by_receipt(receipt), ""
    if request.method == "POST":
        charge_hand_in(request)
        try:
            if request.POST.get("do") == "settle":
                _settle(request, entry)
            else:
                hand_in(request, entry.event, entry)
            return access.remember(request, redirect(request.path))
        except InputError as refusal:
            error = str(refusal)
    context = _form(request, entry.event, entry, error)
    context |= entry_page(request, entry, context["is_open"])
    context["receipt"] = public_url(request, entry.receipt_url)
    return render(request, "events/receipt.html", context, status=400 if error else 200)
