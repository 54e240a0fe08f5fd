"""Text as editors save it."""

from charset_normalizer import from_bytes

from rules.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# By the place of the first letter's zero byte. Offered to any other file, they make it Chinese.
_UNMARKED = {0: ["utf_16_be"], 1: ["utf_16_le"]}


def decode_text(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' own."""
    text = from_bytes(
        content,
        cp_isolation=_UNMARKED.get(content.find(0, 0, 2), _ENCODINGS),
        # An editor that saves in another encoding leaves an XML declaration as it was.
        preemptive_behaviour=False,
        # Bullets and rulers count as noise, so a longer sample turns good UTF-8 down.
        steps=1,
        chunk_size=1,
        threshold=100,
    ).best()
    if text is None or "\0" in str(text)[:4]:
        raise InputError("The file is not text, or is cut off.")
    return str(text).lstrip("\ufeff")


def opening(content: bytes) -> str:
    """Enough of the start of a file to tell what it is. Nothing, if it is not text."""
    try:
        return decode_text(content)[:16_384].lstrip()
    except InputError:
        return ""
