"""Text as editors save it."""

import codecs
import json

from rules.errors import InputError


def decode_text(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' own."""
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeError:
        if encoding not in ("utf-8", "utf-8-sig"):
            raise InputError("The file is not text, or is cut off.") from None
    try:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252")
    except UnicodeError:
        raise InputError("The file is not text, or is cut off.") from None


def is_utf8(content: bytes) -> bool:
    """Checked piece by piece, as the text can take four times the memory of its bytes."""
    decoder, step = codecs.getincrementaldecoder("utf-8")(), 2**16
    try:
        for start in range(0, len(content), step):
            decoder.decode(content[start : start + step])
    except UnicodeError:
        return False
    return b"\0" not in content[:4]


def opening(content: bytes) -> str:
    """Enough of the start of a file to tell what it is."""
    start = content[:16_384]
    return start.decode(json.detect_encoding(start), "replace").lstrip("\ufeff").lstrip()
