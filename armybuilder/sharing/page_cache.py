"""Keeps a page that many read, such as a shared list on a tournament's morning.

Its key is a hash of all that the page is made from, so it is never out of date.
"""

import hashlib
import secrets
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

# Stands for each reader's own CSRF token in the kept page.
_BLANK = secrets.token_hex(32)
_MAX_BYTES = 400_000


def kept_page(
    request: HttpRequest, state: object, make: Callable[..., HttpResponse]
) -> HttpResponse:
    """`make` takes more context for its template. A signed-in reader's page is never kept."""
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        return make()
    key = hashlib.sha256(ascii((state, request.build_absolute_uri("/"))).encode()).hexdigest()
    content = cache.get(key)
    if content is None:
        content = make(csrf_token=_BLANK).content
        if len(content) <= _MAX_BYTES:
            cache.set(key, content)
    return HttpResponse(content.replace(_BLANK.encode(), get_token(request).encode()))
