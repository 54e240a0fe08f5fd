"""The ways from a unit down to its options, for the review's candidates."""

from collections.abc import Iterable

from rules.catalogue.offers import EntryOffer, Offer
from rules.formats.text.match.names import resemblance
from rules.formats.text.review import Candidate
from rules.tree.nodes import Node

# An option, after the options that lead to it.
Path = tuple[EntryOffer, ...]

_DEPTH = 3
_MAX_PATHS = 3_000
_MAX_NEAREST = 6
_MIN_RESEMBLANCE = 55
_STEP = " > "


def candidate(path: Path) -> Candidate:
    return Candidate(_STEP.join(o.key for o in path), " › ".join(o.name for o in path))


def path_to(node: Node) -> Path:
    chain = [node, *(above for above in node.ancestors() if above.unit is node.unit)]
    return tuple(step.entry for step in reversed(chain[:-1]))


def path_for(offer: Offer, key: str) -> Path:
    """That which a candidate's key stands for. Empty if there is none."""
    path: list[EntryOffer] = []
    for step in key.split(_STEP):
        if not (found := (path[-1] if path else offer).menu.get(step)):
            return ()
        path.append(found)
    return tuple(path)


def paths_under(offer: Offer) -> list[Path]:
    """Nearest first. Large games defer hundreds of campaign options, which are left out."""
    menu = offer.menu
    usual = [
        leaf for group in menu.deferred if not group.hidden for leaf in group.menu.plain_leaves
    ]
    level: list[Path] = [(option,) for option in (*menu.plain_leaves, *usual)]
    paths = list(level)
    for _ in range(_DEPTH - 1):
        level = [(*path, inner) for path in level for inner in path[-1].menu.plain_leaves]
        paths += level
        if len(paths) > _MAX_PATHS:
            break
    return paths


def nearest(name: str, paths: Iterable[Path]) -> list[Candidate]:
    scored = ((resemblance(name, path[-1].name) - len(path), path) for path in paths)
    ranked = sorted((pair for pair in scored if pair[0] >= _MIN_RESEMBLANCE), key=lambda p: -p[0])
    return [candidate(path) for _, path in ranked[:_MAX_NEAREST]]
