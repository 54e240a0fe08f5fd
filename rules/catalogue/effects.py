"""Modifiers made ready to run: taken out of their groups, put in order, and filed by field."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.caching import cached_property
from rules.catalogue.logic import Condition, Modifier, Repeat
from rules.numbers import Number, parse_number

# Modifiers run step by step, and as listed within a step.
_STEPS = (
    ("set", "add", "remove", "set-primary", "unset-primary"),
    ("append", "prepend"),
    ("increment", "decrement", "multiply", "divide", "modulo", "power", "exponent", "triangular"),
    ("floor", "ceil"),
    ("cumulative-add", "cumulative-multiply", "cumulative-power", "replace"),
)
STEP = {name: step for step, names in enumerate(_STEPS) for name in names}
_REACH_WORDS = ("self", "entries", "forces", "recursive", "group", "associations")
_FROM_INFO = {"ancestor": "ancestor-self", "parent": "parent-self"}

Part = TypeVar("Part", Modifier, Condition, Repeat)


class Reach(NamedTuple):
    """Which nodes at and below its scope a modifier changes."""

    itself: bool = True
    entries: bool = False
    detachments: bool = False
    recursive: bool = False
    # It also starts from the rest of the attached unit, or from those directly tied to the scope.
    attached: bool = False
    partners: bool = False
    # Only the nodes that count as this id.
    only: str = ""
    # When not None, it changes their profiles of this type (of any type, when empty).
    profiles: str | None = None

    @classmethod
    def parse(cls, affects: str) -> "Reach":
        path, marker, type_name = f".{affects}".partition(".profiles")
        parts = [part for part in path.split(".") if part]
        entries, detachments = "entries" in parts, "forces" in parts
        attached, partners = "group" in parts, "associations" in parts
        ids = [part for part in parts if part not in _REACH_WORDS]
        return cls(
            itself="self" in parts or not (entries or detachments or attached or partners),
            entries=entries,
            detachments=detachments,
            recursive="recursive" in parts,
            attached=attached,
            partners=partners,
            only=".".join(ids),
            profiles=type_name.removeprefix(".") if marker else None,
        )


class Effect:
    """One modifier, with the conditions and repeats of the groups around it."""

    def __init__(
        self, modifier: Modifier, conditions: tuple[Condition, ...], repeats: tuple[Repeat, ...]
    ) -> None:
        self.modifier = modifier
        self.type = modifier.type
        self.field = modifier.field
        self.number: Number | None = parse_number(modifier.value)
        self.step = STEP.get(modifier.type, 0)
        self.conditions = conditions
        # A local group that is no test ("always") is there only to repeat.
        counters = [c for c in conditions if c.where and c.repeats]
        if self.step < STEP["increment"] and all(c.type != "always" for c in counters):
            counters = []
        self.repeats: tuple[Repeat | Condition, ...] = (*repeats, *counters)
        self.reach = Reach.parse(modifier.affects) if modifier.affects or modifier.scope else None
        self.on_profiles = self.reach is not None and self.reach.profiles is not None

    @cached_property
    def across_a_tie(self) -> "Effect":
        """The effect as it starts afresh from a unit that its scope is tied to."""
        assert self.reach
        twin = copy(self)
        entries = self.reach.entries or self.reach.recursive
        twin.reach = self.reach._replace(itself=True, entries=entries)
        return twin


# The effects on their owner, by field, and the effects that reach other nodes.
Effects = tuple[dict[str, list[Effect]], list[Effect]]


def _flatten(
    modifiers: Iterable[Modifier], conditions: tuple[Condition, ...], repeats: tuple[Repeat, ...]
) -> Iterator[Effect]:
    for modifier in modifiers:
        inner = (conditions + modifier.conditions, repeats + modifier.repeats)
        if modifier.type == "group":
            yield from _flatten(modifier.modifiers, *inner)
        elif modifier.type in STEP:
            yield Effect(modifier, *inner)


def compile_effects(modifiers: Iterable[Modifier]) -> Effects:
    own: dict[str, list[Effect]] = {}
    remote: list[Effect] = []
    for effect in sorted(_flatten(modifiers, (), ()), key=lambda effect: effect.step):
        if effect.reach:
            remote.append(effect)
        else:
            own.setdefault(effect.field, []).append(effect)
    return own, remote


def from_info(part: Part) -> Part:
    """A modifier of a profile or rule, which looks at the list from inside the pick that has it."""
    inner = {
        name: tuple(map(from_info, members))
        for name in ("conditions", "where", "repeats", "modifiers")
        if isinstance(members := getattr(part, name, None), tuple)
    }
    scope = part.scope if isinstance(part, Modifier) else _FROM_INFO.get(part.scope, part.scope)
    return replace(part, scope=scope, **inner)
