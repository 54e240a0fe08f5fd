"""A quick look for cycles of links, so that a large archive need not be read whole to refuse it."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from rules.formats.battlescribe.documents import parse


def files_in_a_cycle(files: Mapping[str, bytes], paths: Iterable[str]) -> set[str]:
    """The files whose top-level entries seem to link in a circle.

    Ids repeat, and a link can aim below the top level, so this can err either way.
    """
    targets: dict[str, set[str]] = {}
    homes: dict[str, set[str]] = {}
    for path in paths:
        for owner, linked in parse(files[path]).link_targets():
            if linked:
                targets.setdefault(owner, set()).update(linked)
            homes.setdefault(owner, set()).add(path)
    try:
        TopologicalSorter({key: ids & targets.keys() for key, ids in targets.items()}).prepare()
    except CycleError as error:
        return {path for key in error.args[1] for path in homes[key]}
    return set()
