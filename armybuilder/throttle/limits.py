"""How often each kind of request may come from one address, or one player."""

import ipaddress
import math
import time
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from armybuilder.common import sql
from armybuilder.throttle.models import Tally
from rules.words import counted

View = Callable[..., HttpResponse]


class Rate(NamedTuple):
    most: int
    seconds: int
    what: str


# A club or a tournament hall shares one address, so these leave room for a crowd.
SIGN_IN = Rate(60, 600, "attempts to sign in")
SIGN_IN_AS = Rate(10, 600, "attempts to sign in to this account")
MAIL = Rate(10, 3600, "requests for mail")
UPLOAD = Rate(200, 600, "uploads")
HAND_IN = Rate(3_000, 600, "lists handed in from your network")
OWN_HAND_IN = Rate(60, 600, "lists handed in by you")
DOWNLOAD = Rate(100, 600, "downloads")
NEW_LIST = Rate(200, 600, "new lists")
PLANNING = Rate(120, 600, "searches of the planner")
HINTS = Rate(600, 60, "requests for hints")
API = Rate(600, 60, "requests")


_COUNT = 'UPDATE throttle_tally SET "count" = "count" + %s WHERE "key" = %s AND "count" < %s'


class TooManyRequestsError(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        wait = counted(math.ceil(seconds / 60), "minute")
        super().__init__(f"There have been too many {what}. Try again in {wait}.")
        self.seconds = seconds


def client_address(request: HttpRequest) -> str:
    """Behind a proxy, the address that the proxy added. One IPv6 client has a whole /64."""
    text = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_PROXY:
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or int(address) >> 64)
    return str(address)


def charge(request: HttpRequest, rate: Rate, subject: str = "", cost: int = 1) -> None:
    """Charges the request's address. `subject` narrows what is counted."""
    charge_to(ascii((client_address(request), subject)), rate, cost)


def charge_to(payer: str, rate: Rate, cost: int = 1) -> None:
    """Counts `cost` more, or refuses if the rate is used up. No cost is too high to ever pass."""
    if not settings.RATE_FACTOR:
        return
    now = int(time.time())
    ends = (now // rate.seconds + 1) * rate.seconds
    who = ascii((payer, rate.what, ends))
    key = salted_hmac(__name__, who, algorithm="sha256").hexdigest()
    count = partial(sql.change, _COUNT, cost, key, rate.most * settings.RATE_FACTOR)
    if count():
        return
    try:
        with transaction.atomic():
            Tally.objects.create(key=key, count=cost, ends=ends)
    except IntegrityError:
        # It is full, or another worker has only just begun it.
        if not count():
            raise TooManyRequestsError(rate.what, ends - now) from None
    else:
        Tally.objects.filter(ends__lte=now).delete()


def throttled(rate: Rate) -> Callable[[View], View]:
    """Charges a view's POST requests."""

    def decorate(view: View) -> View:
        @wraps(view)
        def charged(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                charge(request, rate)
            return view(request, *args, **kwargs)

        return charged

    return decorate
