import hashlib
import json

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armybuilder.common.views import HtmxRequest
from armybuilder.lists.sources import Source
from armybuilder.offline import assets
from armybuilder.presenters.read_only import read_only


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
    described = {
        "id": "/",
        "name": "Army Builder",
        "short_name": "Army Builder",
        "description": "Army lists, with their cards and odds, at the table too.",
        "start_url": reverse("my-lists"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f4f3ef",
        "theme_color": "#1f6f6b",
        "icons": [
            {"src": static(f"offline/{name}.png"), "sizes": f"{n}x{n}", "purpose": purpose}
            for name, n, purpose in icons
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker's scope is its folder."""
    site = {"version": assets.version(), "files": assets.urls(), "index": reverse("offline")}
    script = f"const SITE = {json.dumps(site)};\n".encode() + assets.read(assets.WORKER)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def kept_lists(request: HttpRequest) -> HttpResponse:
    """The same for everyone. The device fills it in."""
    return render(request, "offline/kept.html")


@require_safe
def copy_to_keep(request: HtmxRequest, source: Source) -> HttpResponse:
    """A list with all its cards and odds on one page. One that has not changed is not rendered."""
    content = msgspec.json.encode([source.report.army, source.report.game.release])
    etag = f'"{assets.version()}-{hashlib.sha256(content).hexdigest()[:16]}"'
    response = get_conditional_response(request, etag) or read_only(request, source)
    response["ETag"] = etag
    return response
