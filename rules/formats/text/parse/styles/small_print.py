"""Rulers, an app's signature, links and footnotes."""

from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.prices import has_figure, pattern, stated_price

_SMALL_PRINT = pattern(
    r"(?:exported|created|generated|made|built) (?:with|by|using|from) "
    r"|(?:app|data|server)(?: version)? ?: |[\W_]+$"
)
_LINK = pattern(r"\[?https?://\S+$")
_FOOTNOTE = pattern(r"[*†‡]+[^\s*]|(?:notes?|nb|ps) ?: |// ")


def read(line: TextLine, outline: Outline) -> bool:
    if has_figure(line.text):
        return False
    if _SMALL_PRINT.match(line.text) or _LINK.match(line.text):
        return outline.understood(line)
    is_footnote = _FOOTNOTE.match(line.text) or _is_starred(line, outline)
    return bool(is_footnote) and stated_price(line.text) is None and outline.note(line)


def _is_starred(line: TextLine, outline: Outline) -> bool:
    """A star starts a footnote if the text's bullets are something else."""
    if line.bullet != "*" or not line.after_blank or any(map(str.isdigit, line.text)):
        return False
    return outline.usual_bullet != "*"
