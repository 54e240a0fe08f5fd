"""The one route to the API. Whatever goes wrong below it is answered in JSON."""

import logging
import sys

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.urls import Resolver404
from django.views.decorators.csrf import csrf_exempt

from armybuilder.api.refusals import refusal
from armybuilder.common.faults import fault_page
from armybuilder.common.views import takes_up_to
from armybuilder.throttle.limits import API, TooManyRequestsError, charge
from rules.errors import InputError
from rules.formats.list_file.schema import MAX_BYTES

# No answer depends on a cookie, so a page of any site may read them.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Location, Retry-After",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}


@csrf_exempt
@takes_up_to(sys.maxsize)  # `_answer` has the limit, to refuse in JSON
def gate(request: HttpRequest, route: str = "") -> HttpResponse:
    try:
        response = _answer(request, route)
    except Resolver404:
        response = refusal(404, "The API has no such address. /api/v1/openapi.json lists them.")
    except Http404 as error:
        response = refusal(404, str(error))
    except InputError as error:
        response = refusal(422, str(error))
    except (BadRequest, MultiPartParserError, SuspiciousOperation) as error:
        response = refusal(400, f"The request is malformed: {error}")
    except TooManyRequestsError as error:
        response = refusal(429, str(error), **{"Retry-After": str(error.seconds)})
    except Exception as error:
        response = fault_page(request, error) or _crashed()
    for name, value in _HEADERS.items():
        response[name] = value
    return response


def _crashed() -> HttpResponse:
    logging.getLogger(__name__).exception("A request to the API failed")
    return refusal(500, "Something went wrong on the server, whose log has the cause.")


def _answer(request: HttpRequest, route: str) -> HttpResponse:
    from armybuilder.api.v1 import ROUTES

    if "\0" in route:
        raise Resolver404
    found = ROUTES.resolve(route)
    size = str(request.META.get("CONTENT_LENGTH", ""))
    if size.isdecimal() and int(size) > MAX_BYTES:
        return refusal(413, f"The body is over {MAX_BYTES // 10**6} MB, which no list is.")
    # Counting writes a row, which a GET never does.
    if request.method == "POST":
        charge(request, API)
    response: HttpResponse = found.func(request, **found.kwargs)
    if response.status_code != 405:
        return response
    allowed = response["Allow"]
    if request.method == "OPTIONS":
        preflight = {"Access-Control-Allow-Headers": "Content-Type", "Allow": allowed}
        return HttpResponse(status=204, headers=preflight)
    return refusal(405, f"This address takes {allowed}, not {request.method}.", Allow=allowed)
