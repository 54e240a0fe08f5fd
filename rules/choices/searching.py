"""Finding a unit by its name, a keyword, or the name of a weapon or an ability."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from rules.catalogue.army_rules import LeaderRule
from rules.catalogue.data import Info
from rules.catalogue.offers import Offer
from rules.tree.nodes import Node
from rules.tree.terms import is_among
from rules.words import fold, unmarked

_MAX_DEPTH = 3
# A weapon's last column has its keywords, unless it is a sentence.
_MAX_KEYWORDS_LENGTH = 120

_NAMES: WeakKeyDictionary[Offer, list[str]] = WeakKeyDictionary()


def _infos(offer: Offer, items: Iterable[Info], depth: int = 0) -> Iterator[Info]:
    for item in items:
        target = offer.book.info(item.target) if item.kind == "link" else item
        if target and not (item.hidden or target.hidden) and depth < _MAX_DEPTH:
            yield from _infos(offer, target.info, depth + 1) if target.kind == "group" else [target]


def _written(offer: Offer, depth: int) -> Iterator[Info]:
    yield from _infos(offer, (item for part in offer.parts for item in part.info))
    for option in offer.menu.plain_leaves if depth < _MAX_DEPTH else ():
        # What comes and goes, such as another detachment's enhancement, is not the unit's own.
        if not any(part.can_hide for part in (option, *option.groups)):
            yield from _written(option, depth + 1)


def has_text(offer: Offer) -> bool:
    """Whether it, or an option of it, has something to read."""
    return any(part.info for part in offer.parts) or next(_written(offer, 1), None) is not None


def _names_on(node: Node) -> list[str]:
    offer, columns = node.offer, node.tree.game.terms.weapon_stats
    if offer not in _NAMES:
        names = []
        for info in _written(offer, 0) if offer.kind != "detachment" else ():
            names.append(info.name.lstrip("➤ "))
            if any(is_among(stat.name, columns) for stat in info.stats):
                last = unmarked(info.stats[-1].value)
                names += (
                    last.split(", ")
                    if last[:3].isalpha() and len(last) < _MAX_KEYWORDS_LENGTH
                    else ()
                )
        _NAMES[offer] = list(dict.fromkeys(names))
    return _NAMES[offer]


def found_by(node: Node, search: str) -> str | None:
    """What matches, which is "" if its name does, and None if nothing does."""
    book, name = node.offer.book, fold(node.name)
    wanted = [word for word in map(fold, search.split()) if word not in name]
    if not wanted:
        return ""
    # A problem asks for a leader by the rule's title, which need not be any unit's name.
    titles = (r.title for r in book.rules if isinstance(r, LeaderRule) and r.trait in node.traits)
    keywords = [*map(book.trait_name, node.traits), *(t for t in titles if name not in fold(t))]
    for text in (*keywords, *_names_on(node)):
        if all(word in fold(text) for word in wanted):
            return text
    each = [next((text for text in keywords if word in fold(text)), "") for word in wanted]
    return ", ".join(dict.fromkeys(each)) if all(each) else None
