"""Types and marks for views."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

View = Callable[[HttpRequest], HttpResponse]
ARRIVAL = "armybuilder.arrival"


class HtmxRequest(HttpRequest):
    """Any request, with what django-htmx's middleware adds to it."""

    htmx: HtmxDetails


def takes_up_to(size: int) -> Callable[[Any], Any]:
    """Lets a view take a larger body than others."""

    def mark(view: Any) -> Any:
        view.max_bytes = size
        return view

    return mark


def with_outcome(response: HttpResponse, refusal: str = "") -> HttpResponse:
    """Marks the answer to an edit. The outbox keeps an edit until it sees this."""
    response["Edit-Outcome"] = "refused" if refusal else "saved"
    return response


def arrival(request: HttpRequest) -> datetime:
    """When it reached the server. It may have waited in line since."""
    when: datetime = request.META.setdefault(ARRIVAL, timezone.now())
    return when
