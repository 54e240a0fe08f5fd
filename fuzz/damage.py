"""Ways to damage a file. Most keep its syntax, so that they reach past the parser."""

import re

from hypothesis import strategies as st

_NUMBERS = [
    *[
        "0",
        "1",
        "-1",
        "2",
        "20",
        "9999",
        "10000",
        "0.5",
        "-0.0",
        "1e3",
        "1e17",
        "1e-17",
        "1e999",
        "1e-999",
        "NaN",
    ],
    "9" * 5000,
]
_WORDS = [
    *[
        "true",
        "null",
        "[]",
        "{}",
        "any",
        "self",
        "parent",
        "force",
        "roster",
        "ancestor",
        "root-entry",
        "forces",
        "hidden",
    ],
    *[
        "set",
        "power",
        "divide",
        "modulo",
        "replace",
        "cumulative-multiply",
        "floor",
        "count",
        "not",
        "category",
        "name",
    ],
    *("", "::", "--", "{0}", "%s", "\\u0000", "\\ud800", "&#1;", "&x;", "*a", "²", "😀", "x" * 300),
]
# A quoted value, a number, a word, or a stretch that is likely to be whole in its syntax.
_SPANS = {
    "value": re.compile(rb'(?<==")[^"]*|(?<=: ")[^"]*|(?<=: )[\w .-]+'),
    "number": re.compile(rb"(?<![\w-])-?\d+(?:\.\d+)?(?![\w-])"),
    "word": re.compile(rb"\w+"),
    "line": re.compile(rb".*\n"),
    "attribute": re.compile(rb' \w+="[^"]*"'),
    "element": re.compile(rb"<\w+ [^<>]*/>|\{[^{}]*\}|\[[^\[\]]*\]"),
}
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")


def _swapped(draw: st.DrawFn, content: bytes) -> bytes:
    kind = draw(st.sampled_from(["value", "value", "number", *_SPANS]))
    spans = list(_SPANS[kind].finditer(content))
    if not spans:
        return content
    dice = draw(st.randoms(use_true_random=True))
    span, other = dice.choice(spans), dice.choice(spans)
    choices = [other[0], b"", span[0] + other[0]]
    if kind in ("value", "number", "word"):
        odd = _NUMBERS if kind == "number" else _WORDS + _NUMBERS
        choices += [dice.choice(odd).encode() for _ in range(4)]
    return content[: span.start()] + dice.choice(choices) + content[span.end() :]


@st.composite
def damaged(draw: st.DrawFn, content: bytes) -> bytes:
    for _ in range(draw(st.integers(1, 4))):
        way, place = draw(st.integers(0, 19)), draw(st.integers(0, len(content)))
        if way == 17:
            content = content[:place]
        elif way == 18 or content.startswith(b"PK"):
            noise = draw(st.binary(min_size=1, max_size=4))
            place = draw(st.sampled_from([place, max(0, len(content) - place % 100)]))
            content = content[:place] + noise + content[place + len(noise) :]
        elif way == 19:
            encoding = draw(st.sampled_from(_ENCODINGS))
            content = content.decode(errors="replace").encode(encoding, "replace")
        else:
            content = _swapped(draw, content)
    return content
