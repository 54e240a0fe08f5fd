import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render

from armybuilder.common.views import View
from armybuilder.throttle.limits import TooManyRequestsError
from rules.errors import InputError

_TEXT = re.compile(r"text/|[\w/.+-]*(json|javascript|xml)\b")

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    """Forbids inline script and style, and anything from another site."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class Compression(GZipMiddleware):
    """For whole answers in text. Django pads each at random, against BREACH."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_text = _TEXT.match(response.get("Content-Type", ""))
        if response.status_code == 206 or not is_text:
            return response
        return super().process_response(request, response)


class BodyLimit:
    """Django limits a request's fields, and this limits its files too."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        most = getattr(view, "max_bytes", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        size = request.META.get("CONTENT_LENGTH", "")
        if not str(size).isdecimal() or int(size) <= most:
            return None
        cause = f"It has more than the {most // 10**6} MB allowed here. Nothing was changed."
        return render(request, "400.html", {"cause": cause}, status=413)


class InputErrorPage:
    """A refusal that no view has dealt with still gets a page that names its cause."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooManyRequestsError):
            response = render(request, "429.html", {"cause": str(error)}, status=429)
            response["Retry-After"] = str(error.seconds)
            return response
        if not isinstance(error, InputError):
            return None
        return render(request, "400.html", {"cause": str(error)}, status=400)
