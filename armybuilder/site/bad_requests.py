"""The page for a request that Django refuses before any view has it."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limits: dict[type[Exception], str] = {
        TooManyFilesSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files",
        TooManyFieldsSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields",
        RequestDataTooBig: f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 10**6} MB of text",
    }
    allowed = limits.get(type(exception))
    cause = allowed and f"It has more than the {allowed} allowed at once. Nothing was changed."
    # Without the request, whose host may be the fault.
    return HttpResponseBadRequest(render_to_string("400.html", {"cause": cause}))
