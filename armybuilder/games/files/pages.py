"""What the pages for a game's files have in common."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from armybuilder.games.models import Game


def page(request: HttpRequest, game: Game, name: str, title: str, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"game": game, "title": title}
    return render(request, f"admin/files/{name}.html", context)


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
