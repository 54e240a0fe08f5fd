"""The route that a monitor asks."""

import logging
import secrets
import time

from django.core.cache import cache
from django.db import Error, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.common.storage import storage_fault
from armybuilder.games.models import Game
from armybuilder.throttle.models import Tally

# Anyone can ask, so only one of them in this time gets to write.
_SECONDS_BETWEEN_WRITES = 1


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        Game.objects.exists()
    except Error as error:
        logging.getLogger(__name__).error("The database does not answer: %s", error)
        return JsonResponse({"status": "no database"}, status=503)
    if cause := cache.get_or_set("health", _write_fault, _SECONDS_BETWEEN_WRITES):
        return JsonResponse({"status": "cannot write", "cause": cause}, status=503)
    return JsonResponse({"status": "ok"})


def _write_fault() -> str:
    now = int(time.time())
    try:
        with transaction.atomic():
            Tally.objects.filter(ends__lte=now).delete()
            Tally.objects.create(key=f"health{secrets.token_hex()[:32]}", ends=now)
    except Error as error:
        logging.getLogger(__name__).error("The database takes no writes: %s", error)
        return storage_fault(error) or "The database refused a write."
    return ""
