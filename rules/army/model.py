"""A list as it is stored. It holds choices only: every total comes from the evaluator."""

from __future__ import annotations

from collections.abc import Iterator

import msgspec

from rules.army.battle_plan import BattlePlan
from rules.numbers import Number

JOINS = "joins"
CARRIED_BY = "carried_by"

MAX_COUNT = 9_999
MAX_PICKS = 5_000
MAX_DEPTH = 20
MAX_LIMIT = 10_000_000
MAX_NAME_LENGTH = 200
MAX_NOTES_LENGTH = 10_000
MAX_HOUSE_RULES = 100


class _Stored(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Replacement(_Stored, frozen=True, kw_only=True):
    """What to suggest for a part that has gone, worked out while the old data was at hand."""

    # Empty if nothing like it is left.
    key: str
    # The number of models that the unit had.
    size: int = 0


class Pick(_Stored, frozen=True, kw_only=True):
    """A unit or an option."""

    ref: str
    # The path of the data's own ids. Empty when a file's name matched nothing.
    key: str
    # The name last seen, which stands in when the key no longer resolves.
    name: str
    # In all, not per model of its parent.
    count: int = 1
    picks: tuple[Pick, ...] = ()
    label: str = ""
    notes: str = ""
    # A size that a file gave, and that the unit's models cannot make. Kept to be reported.
    stated_size: int | None = None
    # What a roster file said that it costs without its options, by cost type id, where the data
    # said otherwise. Kept to be reported, until its count changes.
    stated_costs: tuple[tuple[str, Number], ...] = ()
    instead: Replacement | None = None


class Caption(_Stored, frozen=True, kw_only=True):
    label: str = ""
    notes: str = ""


class ArmyDetachment(_Stored, frozen=True, kw_only=True):
    """A detachment in a list."""

    ref: str
    key: str
    name: str
    faction: str
    # A trait's id, or the name that a file gave if that matched none.
    trait: str = ""
    picks: tuple[Pick, ...] = ()
    detachments: tuple[ArmyDetachment, ...] = msgspec.field(default=(), name="forces")
    label: str = ""
    notes: str = ""
    # What the player wrote on its slots, by trait id.
    captions: dict[str, Caption] = {}
    instead: Replacement | None = None


class Relation(_Stored, frozen=True, kw_only=True):
    # JOINS, CARRIED_BY, or the id of an association.
    kind: str
    source: str
    target: str


class GoneFaction(_Stored, frozen=True, kw_only=True):
    """A faction that the list uses, and that its release does not have."""

    name: str
    # The key of the faction to suggest.
    instead: str = ""


class OwnLine(_Stored, frozen=True, kw_only=True):
    """A house rule: something at the player's own price, which can be below zero."""

    name: str
    points: Number


class Waiver(_Stored, frozen=True, kw_only=True):
    """A house rule: a problem that the players have agreed to let pass."""

    # The problem's key, which is empty if a text gave only its message.
    key: str = ""
    message: str
    note: str = ""
    # By how much the rule was broken, in each place. If empty, the message has to tell.
    gaps: tuple[Number, ...] = ()


class Unconfirmed(_Stored, frozen=True, kw_only=True):
    """What reading a file or a text left open, such as a guess. Kept until it is settled."""

    # That of the warning which it raises.
    code: str
    message: str = ""
    # The unit or detachment that it is about. Empty for the whole list.
    ref: str = ""
    # In place of a message: the price that a text gave for so many copies of the unit.
    points: Number | None = None
    copies: int = 1


class Army(_Stored, frozen=True, kw_only=True):
    game: str
    faction: str
    name: str = ""
    notes: str = ""
    # The agreed limits, by cost type id.
    limits: dict[str, Number] = {}
    detachments: tuple[ArmyDetachment, ...] = msgspec.field(default=(), name="forces")
    relations: tuple[Relation, ...] = ()
    # Each trigger's chance per turn, as fractions in text. The last holds for later turns.
    triggers: dict[str, tuple[str, ...]] = {}
    battle_plan: BattlePlan = msgspec.field(default=BattlePlan(), name="plan")
    own_lines: tuple[OwnLine, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    unconfirmed: tuple[Unconfirmed, ...] = ()
    gone_factions: dict[str, GoneFaction] = {}
    # Numbers the next new ref, so that a stale edit never meets a reused one.
    serial: int = 1


Part = ArmyDetachment | Pick


def walk(parent: Army | Part) -> Iterator[Part]:
    """Every detachment and pick below `parent`, in list order."""
    picks = () if isinstance(parent, Army) else parent.picks
    detachments = () if isinstance(parent, Pick) else parent.detachments
    parts: tuple[Part, ...] = (*picks, *detachments)
    for part in parts:
        yield part
        yield from walk(part)
