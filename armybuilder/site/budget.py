from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.common.views import View
from rules.budget import time_limited


def limit_time(get_response: View) -> View:
    """Holds each request's odds and text reading to their budgets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with time_limited(settings.TIME_BUDGET_FACTOR):
            return get_response(request)

    return middleware
