"""Which of the places that a limit can count in are around a row."""

from collections.abc import Iterator
from typing import Any

from armybuilder.games.models import Entry
from rules.catalogue.logic import Limit

ARMY_SCOPES = ("roster", "primary-catalogue")
_DETACHMENT_SCOPES = (*ARMY_SCOPES, "force", "ancestor", "primary-category")


def _around(row: Any) -> Iterator[Entry]:
    while row := getattr(row, "parent", None):
        yield row


def _names(entry: Entry) -> set[str]:
    """What a limit's scope can call it."""
    kinds = {entry.kind, "model-or-unit"} if entry.kind in ("model", "unit") else {entry.kind}
    traits = (link["target"] for link in entry.traits)
    own = {entry.data_id, entry.target, *kinds, *traits}
    return own if entry.parent_id else own | {"root-entry"}


def is_counted_by(row: Any, limit: Limit) -> bool:
    """Whether the limit's scope is around the row, and it looks deep enough to find the row."""
    if not isinstance(row, Entry):
        return limit.scope in _DETACHMENT_SCOPES
    if limit.scope in _DETACHMENT_SCOPES:
        return limit.deep or not row.parent_id
    scope, around = limit.scope.removesuffix("-self"), list(_around(row))
    for entry in around:
        if scope in _names(entry):
            return True
        if entry.kind != "group" and not limit.deep:
            return False
    top = (row, *around)[-1]
    if not top.shared:
        return False
    # What is shared is in a unit wherever it is used, and the links to it count as it does.
    links = Entry.objects.filter(target=top.data_id, data_id=scope)
    return scope in ("root-entry", "unit", "model-or-unit") or links.exists()
