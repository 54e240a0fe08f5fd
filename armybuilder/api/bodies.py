"""The list that a request carries: its body is the file, in any format."""

from typing import Any

from django.http import HttpRequest

from armybuilder.games.list_files import MAX_BYTES, is_text, read_content
from armybuilder.throttle.limits import UPLOAD, charge
from rules.errors import InputError
from rules.formats.list_file import Loaded

_LIST_FILE = {
    "type": "object",
    "description": "A list file, whose every field is in the manual, or New Recruit's JSON.",
    "properties": {
        **{name: {"type": "string"} for name in ("game", "release", "faction", "name")},
        "detachments": {"type": "array", "items": {"type": ["object", "string"]}},
    },
}
_FILE = {"type": "string", "format": "binary"}
_EXAMPLE = {
    "game": "chaos",
    "faction": "Chaos Space Marines",
    "limit": 500,
    "detachments": [{"name": "Standard Chart", "units": ["Chaos Lord", "Bloodletters"]}],
}
_TEXT = "Vermin Swarm\n235 - Vermin Senator, General\n365 - 50 Vermin Legionaries, Musician"

LIST_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "One list: a list file, a .ros or .rosz, or text. Its content decides.",
        "content": {
            "application/json": {"schema": _LIST_FILE, "example": _EXAMPLE},
            "text/plain": {"schema": {"type": "string"}, "example": _TEXT},
            "application/octet-stream": {"schema": _FILE},
            "multipart/form-data": {
                "schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
            },
        },
    }
}


def posted_list(request: HttpRequest, game: str, field: str = "file") -> Loaded:
    if request.content_type != "multipart/form-data":
        content = request.read(MAX_BYTES + 1)
    elif len(files := request.FILES.getlist(field)) == 1:
        content = files[0].read(MAX_BYTES + 1)
    else:
        raise InputError(f"A form must have one file, in the field “{field}”.")
    if not content:
        raise InputError("The request has no list. Send the list's file as its body.")
    if not game and is_text(content):
        charge(request, UPLOAD)  # it may be read in several editions
    return read_content(content, game)
