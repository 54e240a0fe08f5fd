"""An admin's form acts once, however often a double click or a retry sends it."""

import contextlib
import hashlib
import json
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.cookie import MessageDecoder, MessageEncoder
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from armybuilder.games.models import SentForm

_KEPT = timedelta(days=2)
# How long the first may take, while a repeat waits for its answer.
_PATIENCE = timedelta(seconds=30)
_SECONDS_BETWEEN_LOOKS = 0.1
_UNKNOWN = (
    "This form was sent before, and that has not finished. "
    "Look whether it was saved. If not, load its page afresh."
)


class ActOnce:
    """A repeat gets the answer that the first got.

    A form that has acted is answered with a redirect. Any other is forgotten, and may come again.
    No transaction spans the view, as it would keep players waiting.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if _is_for_admin(request):
            # A page that Back took from the cache would send its old form on purpose.
            add_never_cache_headers(response)
        if key := vars(request).get("sent_form"):
            # The answer is true, also when it cannot be noted.
            with contextlib.suppress(DatabaseError):
                _note_answer(key, request, response)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        is_form = request.method == "POST" and _is_for_admin(request) and request.user.is_staff
        if not (is_form and request.POST.get("csrfmiddlewaretoken")):
            return None
        key = _key(request)
        while True:
            first, is_new = SentForm.objects.get_or_create(pk=key)
            if is_new:
                vars(request)["sent_form"] = key
                return None
            if first.location:
                return _same_answer(request, first)
            if timezone.now() - first.sent > _PATIENCE:
                return render(request, "400.html", {"cause": _UNKNOWN}, status=409)
            time.sleep(_SECONDS_BETWEEN_LOOKS)


def _is_for_admin(request: HttpRequest) -> bool:
    return request.path.startswith(reverse("admin:index"))


def _key(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh for each page, so a new page's form is a new form."""
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            files.append((name, file.name, hashlib.sha256(file.read()).hexdigest()))
            file.seek(0)
    sent = (request.user.pk, request.get_full_path(), list(request.POST.lists()), files)
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()


def _waiting_messages(request: HttpRequest) -> list[Any]:
    storage: Any = messages.get_messages(request)
    waiting = list(storage)
    storage.used = False
    return waiting


def _note_answer(key: str, request: HttpRequest, response: HttpResponse) -> None:
    row = SentForm.objects.filter(pk=key)
    # A change of password renews the session, whose cookie a repeat has to get for itself.
    if isinstance(response, HttpResponseRedirect) and not request.session.modified:
        said = json.dumps(_waiting_messages(request), cls=MessageEncoder)
        row.update(location=response.url, messages=said)
    else:
        row.delete()
    SentForm.objects.filter(sent__lt=timezone.now() - _KEPT).delete()


def _same_answer(request: HttpRequest, first: SentForm) -> HttpResponse:
    """A browser drops the first answer, and with it the cookie that holds the messages."""
    waiting = _waiting_messages(request)
    for message in json.loads(first.messages, cls=MessageDecoder):
        if message not in waiting:
            messages.add_message(request, message.level, message.message)
    return HttpResponseRedirect(first.location)
