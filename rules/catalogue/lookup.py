"""Finding offers by name."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from rules.catalogue.offers import Offer
from rules.words import fold

OfferT = TypeVar("OfferT", bound=Offer)

_folded = lru_cache(20_000)(fold)


def named(offers: Iterable[OfferT], name: str) -> list[OfferT]:
    """The offers with this name. A link may have a name of its own, which counts too."""
    wanted = fold(name)
    return [o for o in offers if wanted and any(_folded(part.name) == wanted for part in o.parts)]
