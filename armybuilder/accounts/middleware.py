from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from armybuilder.common.views import View
from armybuilder.lists import access


def renew_identity(get_response: View) -> View:
    """Any page that a player opens keeps their cookie for another year. It costs no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A request in the background could arrive after a sign-in, and put the old cookie back.
        # A page that the service worker passes on can come as "same-origin".
        opened = request.headers.get("Sec-Fetch-Mode") in (None, "navigate", "same-origin")
        is_page = response.get("Content-Type", "").startswith("text/html")
        if opened and is_page and request.method == "GET" and "HX-Request" not in request.headers:
            access.remember(request, response)
        if access.COOKIE in response.cookies:
            patch_cache_control(response, private=True)
        return response

    return middleware
