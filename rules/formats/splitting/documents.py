"""List files and rosters among other text."""

import json
import re
from collections.abc import Iterator

_DOCUMENT = re.compile(r"^[ \t]*(?=\{\s*\"|<\?xml |<roster\s)", re.MULTILINE)
_CLOSING = "</roster>"
_AFTER_BROKEN = re.compile(r"\n\n(?![\s\"\[\]}]|<(?!\?xml |roster\s))|\Z")


def documents(text: str) -> Iterator[tuple[int, int, bool]]:
    """Where JSON and XML begin and end, and whether they are whole.

    One that is broken ends at a blank line.
    """
    end = 0
    while found := _DOCUMENT.search(text, end):
        start = found.end()
        is_inner = text[max(start - 200, 0) : start].rstrip().endswith(("[", "},", '":'))
        whole = 0 if is_inner else _end(text, start)
        end = whole or next(_AFTER_BROKEN.finditer(text, start)).start()
        if not is_inner:
            yield start, end, bool(whole)


def _end(text: str, start: int) -> int:
    if text[start] != "{":
        closing = text.find(_CLOSING, start)
        return closing + len(_CLOSING) if closing >= 0 else 0
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return 0
