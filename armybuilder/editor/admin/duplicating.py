"""Copying a row with all that is inside it."""

from typing import Any

from armybuilder.editor.admin.families import family
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import Entry, LimitedRow, Slot, new_id


class _Renaming:
    """New ids for some rows, and for their limits. References among them follow."""

    def __init__(self, rows: list[Any]) -> None:
        self.rows = {row.data_id: new_id() for row in rows if row.data_id}
        owners = [row for row in rows if isinstance(row, LimitedRow)]
        self._limits = {limit["id"]: new_id() for row in owners for limit in row.limits}
        self._info: dict[str, str] = {}
        level = [item for row in owners for item in row.info]
        while level:
            self._info |= {item["id"]: new_id() for item in level}
            level = [inner for item in level for inner in item.get("info", ())]

    def applied(self, value: Any, key: str = "", within: str = "") -> Any:
        """`value` is at `key` in an item of the list called `within`."""
        if isinstance(value, list | tuple):
            return [self.applied(item, "", key) for item in value]
        if isinstance(value, dict):
            return {name: self.applied(item, name, within) for name, item in value.items()}
        if not isinstance(value, str):
            return value
        if key == "affects":
            return ".".join(self.rows.get(part, part) for part in value.split("."))
        if key in ("of", "scope", "default"):
            return self.rows.get(value, value)
        if (within, key) in (("limits", "id"), ("modifiers", "field")):
            return self._limits.get(value, value)
        if within == "info" and key in ("id", "target"):
            return self._info.get(value, value)
        return value


def duplicate(original: Any, scope: Scope) -> Any:
    """A unit that only links to a shared entry gets a copy of that too, so it stands alone."""
    heads = [original]
    is_unit = isinstance(original, Entry) and not original.parent_id and not original.shared
    if is_unit and (target := scope.entry(original.target)):
        heads.append(target)
    name = f"{heads[-1]} (copy)"
    families = [family(type(head)._base_manager.get(pk=head.pk)) for head in heads]
    renaming = _Renaming([row for rows in families for row in rows])
    for head, *inside in families:
        head.name = name
        if head is not families[0][0]:
            head.faction_id, head.parent_id, head.shared = original.faction_id, None, True
        copies = {head.pk: head}
        _save_as_new(head, renaming)
        for row in inside:
            if isinstance(row, Slot):
                row.detachment = copies[row.detachment_id]
            else:
                row.parent = copies[row.parent_id]
                copies[row.pk] = row
            _save_as_new(row, renaming)
    return families[0][0]


def _save_as_new(row: Any, renaming: _Renaming) -> None:
    row.pk, row.position, row._state.adding = None, 0, True
    row.data_id = renaming.rows.get(row.data_id, "")
    if isinstance(row, LimitedRow):
        for column in ("limits", "modifiers", "info", "traits", "details"):
            if hasattr(row, column):
                setattr(row, column, renaming.applied(getattr(row, column), column))
    if isinstance(row, Entry):
        row.target = renaming.rows.get(row.target, row.target)
    row.save()
