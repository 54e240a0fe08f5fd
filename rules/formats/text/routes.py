"""Finding where in a unit an option can go."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from rules.army.defaults import stand_in
from rules.army.draft import held, number_held
from rules.catalogue.data import Info
from rules.catalogue.offers import EntryOffer, Offer
from rules.evaluation import fields
from rules.evaluation.bounds import local_range
from rules.evaluation.nodes import Node
from rules.formats.text.ledger import Route
from rules.formats.text.match.names import PLURAL, aside, likeness

_DEEPEST = 3
_FEW, _MOST_ROUTES = 60, 3_000
PLENTY = 10**6


def routes_under(offer: Offer, deferred: bool = False) -> list[Route]:
    """Its options at any depth, nearest first. Large games defer hundreds of campaign options."""
    level: list[Route] = [
        (o,) for o in (offer.menu.leaves if deferred else offer.menu.plain_leaves)
    ]
    routes = list(level)
    for _ in range(_DEEPEST - 1):
        deferred = deferred and len(routes) <= _FEW
        level = [
            (*route, inner)
            for route in level
            if not _is_tucked_away(route[-1])
            for inner in (route[-1].menu.leaves if deferred else route[-1].menu.plain_leaves)
        ]
        routes += level
        if len(routes) > _MOST_ROUTES:
            break
    return routes


def _is_tucked_away(offer: EntryOffer) -> bool:
    return any(part.hidden and "hidden" not in part.effects for part in (offer, *offer.groups))


def is_shown(parent: Node, offer: EntryOffer) -> bool:
    return not fields.is_hidden(stand_in(parent, offer))


def room(parent: Node, offer: EntryOffer) -> int:
    """How many more of an option fit, by its own limit and those of its groups."""
    free = PLENTY
    for part in (offer, *offer.groups):
        if (most := local_range(stand_in(parent, part))[1]) is not None:
            free = min(free, most - number_held(parent, part))
    return max(free, 0)


def room_along(parent: Node, route: Route) -> int:
    first, rest = route[0], route[1:]
    if not rest:
        return room(parent, first)
    return sum(room_along(node, rest) for node in held(parent, first)) + room(parent, first)


def fixed_contents(offer: EntryOffer) -> Counter[str]:
    """The names of what always comes with an option, and how many of each."""
    contents: Counter[str] = Counter()
    for inner in offer.menu.plain_leaves:
        if inner.written_range[0] > 0 and not inner.hidden:
            contents[inner.name] += int(inner.written_range[0])
    return contents


@lru_cache(4096)
def same(written: str, known: str) -> bool:
    return likeness(written, known) >= PLURAL


def is_called(offer: EntryOffer, written: str) -> bool:
    """Whether its group tells its members apart in brackets, and that is what is written."""
    if not offer.groups or not same(written, aside(offer.name)):
        return False
    asides = [aside(member.name) for member in offer.groups[-1].leaves]
    return len(set(filter(None, asides))) > max(len(asides) // 2, 1)


def given_names(node: Node) -> Iterator[str]:
    """What a pick has without choosing: its name, traits, rules and stat lines."""
    book = node.offer.book

    def titles(infos: tuple[Info, ...]) -> Iterator[str]:
        for info in infos:
            target = book.info(info.target) if info.target else None
            yield (target or info).name
            yield from titles(info.info)
            yield from (inner.name for inner in (target.info if target else ()))

    if node.known:
        yield node.offer.name
        yield from map(book.trait_name, node.traits)
        yield from (group.name for group in node.offer.groups)
        for part in node.offer.parts:
            yield from titles(part.info)
