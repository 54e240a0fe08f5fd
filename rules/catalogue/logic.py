"""Limits, modifiers and their conditions. The vocabulary is BattleScribe's and New Recruit's."""

from __future__ import annotations

import msgspec

from rules.numbers import Number

# The fields of a query that count things. Any other is a cost.
COUNTS = ("selections", "forces", "associations")
LIMIT_FIELD = "limit::"


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Base of all game data."""

    # What a file said that has no field here: attributes by name, and elements as XML under
    # "<tag>". It is kept so that it can be reported now, and understood by a later engine.
    extra: dict[str, str] = {}


class Query(Record, frozen=True, kw_only=True):
    """A measurement of the list, taken from the point of view of one pick."""

    # "selections", "forces", "associations", a cost type's id, or "limit::" and a cost type's id.
    field: str = "selections"
    # Where to look: "self", "parent", "force", "roster", "ancestor", an entry's id...
    scope: str = "parent"
    value: Number = 0
    percent: bool = False
    # False counts one link to an entry apart from the other links to it.
    shared: bool = True
    # Look inside picks, and inside child detachments.
    deep: bool = False
    child_forces: bool = False
    # Count over the whole attached unit: a bodyguard and all who have joined it.
    attached: bool = False


class Condition(Query, frozen=True, kw_only=True):
    """A comparison ("atLeast", "instanceOf"...), or a group ("and", "or"...) of `conditions`."""

    type: str
    # What to count: the id of an entry, link, group or trait, a kind of entry, or "any".
    of: str = ""
    conditions: tuple[Condition, ...] = ()
    # A local group counts the picks in scope that each meet all of these, in place of `of`.
    where: tuple[Condition, ...] = ()
    # How many times a local group repeats its modifier for each `value` that it counts.
    repeats: Number = 0
    round_up: bool = False
    # How many members of a "count" group must hold.
    min: Number | None = None
    max: Number | None = None
    # In an association's conditions: ask from its owner, and not from the partner.
    from_owner: bool = False


class Repeat(Query, frozen=True, kw_only=True):
    """Applies a modifier `repeats` times for every `value` that it counts."""

    of: str = ""
    value: Number = 1
    repeats: Number = 1
    round_up: bool = False


class Modifier(Record, frozen=True, kw_only=True):
    """Changes one field of its owner. Type "group" puts its conditions on several `modifiers`."""

    type: str
    # "name", "hidden", "category", "error"..., or the id of a cost type, limit or stat.
    field: str = ""
    value: str = ""
    conditions: tuple[Condition, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    # Go up to `scope`, then change the nodes that `affects` names, in place of the owner.
    scope: str = ""
    affects: str = ""
    # For text: what to replace, what to join with, and which number in it to change.
    arg: str = ""
    join: str | None = None
    position: int = 0
    every_position: bool = False
    # An append or prepend does nothing to a text that holds this.
    skip_if_present: str = ""


class Limit(Query, frozen=True, kw_only=True):
    """A "min", "max" or "exactly" on its owner. A negative value means no limit."""

    id: str
    type: str
    # What it counts, if that is not its owner.
    of: str = ""
    automatic: bool = False
    # True makes a negative value a value like any other.
    negative: bool = False
    message: str = ""
