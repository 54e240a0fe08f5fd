"""PostgreSQL can neither store a NUL character nor search for one."""

from collections.abc import Callable

from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


class NulGuard:
    """Forms and file readers refuse a NUL themselves. This is for what goes past them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        if "%00" in (query := request.META.get("QUERY_STRING", "")):
            request.GET = QueryDict(query.replace("%00", ""))
        return self._get_response(request)

    def process_view(self, request: HttpRequest, *_: object) -> None:
        # The API refuses it in JSON.
        if "\0" in request.path and not request.path.startswith("/api/"):
            raise Http404(
                "This address has a NUL character in it. Check that it was copied exactly."
            )

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (isinstance(error, DataError) and ("NUL" in str(error) or "\\u0000" in str(error))):
            return None
        cause = "The text has a NUL character in it, which cannot be stored."
        return render(request, "400.html", {"cause": cause}, status=400)
