from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.common.views import View
from armybuilder.site.turns import STEP_ASIDE
from rules.budget import time_limited


def limit_time(get_response: View) -> View:
    """Holds each request's odds and text reading to their budgets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with time_limited(settings.TIME_BUDGET_FACTOR, request.META.get(STEP_ASIDE)):
            return get_response(request)

    return middleware
