import pytest

from rules.errors import InputError
from rules.formats.encoding import decode_text

NAMES = ["Khârn", "Müller", "Ørk", "T’au", "£5", "½", "§§§ ±±", "• 1x", "+++++", "plain"]
SHAPES = ["name: %s\n", '{"name": "%s"}', 'n\n<?xml version="1.0" encoding="UTF-8"?><a n="%s"/>']


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_texts_come_back_as_they_were_saved(encoding):
    for text in (shape % name for shape in SHAPES for name in NAMES):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["", "½", "Orks\n◦ 1x\n", "\x1b[1m◦ Boyz", "日本語", "😀😀", "Łódź"]
)
def test_good_utf8_is_never_taken_for_anything_else(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("content", [b"\x81\xff\x8d", "Orks".encode("utf-16")[:-1], bytes(40)])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(InputError, match="not text, or is cut off"):
        decode_text(content)
