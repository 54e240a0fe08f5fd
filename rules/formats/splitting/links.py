"""Links among pasted lists, each with the words that name it."""

import re

from rules.formats.splitting.lines import ClassifiedLine, Kind

_LINK = re.compile(r"(?:https?://|(?<![\w.:-])[\w.:-]+(?=/s/))[^\s<>\"]+", re.IGNORECASE)
_AROUND = ' \t:,;.|-–—<>()[]"'
# A list can give its own address in its header, and its app's in its footer.
_PART_OF_LIST = re.compile(r"^[+ ] |\b(?:link|url) ?:|://[^/\s]+/?\W*$", re.IGNORECASE)


def has_link(text: str) -> bool:
    return "/" in text and bool(_LINK.search(text))


def links_on(line: ClassifiedLine, raw: str, is_under_list: bool) -> list[tuple[str, str]]:
    """Each link and its name, but for those of a list's own header, notes and footer."""
    if line.kind in (Kind.FOOTER, Kind.REMARK) or not has_link(raw):
        return []
    found = list(_LINK.finditer(raw))
    words = [part.strip(_AROUND) for part in _LINK.split(line.text)]
    if len(found) == 1:
        names = [" ".join(filter(None, words))]
    else:
        names = words[:-1] if words[0] else words[1:]
    is_inside = is_under_list and _PART_OF_LIST.search(raw)
    links: dict[str, str] = {}
    for match, name in zip(found, names + [""] * len(found), strict=False):
        link = match[0].partition("](")[0].rstrip(",;")
        if "/s/" in link or not is_inside:
            links.setdefault(link, name)
    return list(links.items())
