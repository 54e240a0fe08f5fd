"""The route that a monitor asks."""

import logging

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.games.models import Game


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        Game.objects.exists()
    except Error as error:
        logging.getLogger(__name__).error("The database does not answer: %s", error)
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})
