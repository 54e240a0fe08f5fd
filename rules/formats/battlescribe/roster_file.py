"""What a roster file says, whether it is XML or New Recruit's JSON. No game is consulted here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol

import msgspec

from rules.army.model import (
    MAX_COUNT,
    MAX_DEPTH,
    MAX_LIMIT,
    MAX_NAME_LENGTH,
    MAX_NOTES_LENGTH,
    Caption,
    GoneFaction,
    Relation,
    Replacement,
    Waiver,
)
from rules.editing.working_tree import check_room
from rules.errors import InputError
from rules.formats.battlescribe.xml import as_utf8, parse
from rules.formats.house_lines import HouseLines
from rules.formats.list_file.schema import MAX_ENTRY_NAME_LENGTH
from rules.numbers import Number, parse_number, pretty

MAX_MARKUP = 600_000
_MAX_COST_TYPES = 200
MAX_SLOTS = 50_000
_MAX_TIES = 10_000
_MAX_ID_LENGTH = 2_000
_INVALID = re.compile("[\0\ud800-\udfff]")

EXTRAS_MARK = "armybuilder "
# House rules follow this line in the roster's notes, which other programs show and keep.
HOUSE_RULES_MARK = "House rules (Army Builder):"


class Extras(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What a roster has no place for. We write it in a comment, which other programs pass over.

    Forces and selections are named by their ids in the file.
    """

    game: str = ""
    faction: str = ""
    # In the roster itself, a limit of 0 means none.
    zero_limits: tuple[str, ...] = ()
    traits: dict[str, str] = {}
    sizes: dict[str, int] = {}
    # What matched nothing in the data, and must not be guessed at on the way back.
    unknown: frozenset[str] = frozenset()
    relations: tuple[Relation, ...] = ()
    triggers: dict[str, tuple[str, ...]] = {}
    # In full, where the notes have only what a reader needs.
    waivers: tuple[Waiver, ...] = ()
    gone_factions: dict[str, GoneFaction] = {}
    instead: dict[str, Replacement] = {}


@dataclass(frozen=True)
class Cost:
    type_id: str
    name: str
    value: Number


@dataclass(frozen=True)
class Tie:
    """One of New Recruit's associations, between the selections with these ids."""

    source: str
    target: str
    association_id: str
    name: str


@dataclass(eq=False, kw_only=True)
class Item:
    id: str
    name: str
    entry_id: str
    caption: Caption
    selections: list[Selection]


@dataclass(eq=False, kw_only=True)
class Selection(Item):
    group_id: str
    number: int
    costs: list[Cost]


@dataclass(eq=False, kw_only=True)
class RosterForce(Item):
    catalogue_id: str
    catalogue_name: str
    catalogue_revision: str
    captions: dict[str, Caption]
    forces: list[RosterForce]


@dataclass(kw_only=True)
class Roster:
    name: str
    notes: str
    system_id: str
    system_name: str
    system_revision: str
    costs: list[Cost]
    limits: list[Cost]
    forces: list[RosterForce]
    ties: list[Tie]
    house_rules: HouseLines
    extras: Extras = field(default_factory=Extras)


def walk_items(items: list[RosterForce] | list[Selection]) -> Iterator[Item]:
    """Every force and selection, in file order."""
    for item in items:
        yield item
        yield from walk_items(item.selections)
        if isinstance(item, RosterForce):
            yield from walk_items(item.forces)


class _Source(Protocol):
    def text(self, name: str, default: str = "") -> str: ...
    def texts(self, name: str) -> list[str]: ...
    def items(self, *containers: str) -> Iterator[_Source]: ...


class _JsonObject:
    """New Recruit's JSON has the names and the nesting of the XML."""

    def __init__(self, fields: object, name: str) -> None:
        if not isinstance(fields, dict):
            raise InputError(f"“{name}” in the roster must hold objects in {{ }}.")
        self._fields = fields

    def text(self, name: str, default: str = "") -> str:
        value = self._fields.get(name)
        if isinstance(value, dict):
            value = value.get("$text", value)
        if isinstance(value, dict | list):
            raise InputError(f"“{name}” in the roster must be text or a number.")
        text = default if value is None else str(value)
        if _INVALID.search(text):
            raise InputError(f"The text {text[:40]!a} holds a character that is not valid.")
        return text

    def texts(self, name: str) -> list[str]:
        return [self.text(name)]

    def items(self, *containers: str) -> Iterator[_JsonObject]:
        for name in containers:
            members = self._fields.get(name) or []
            for member in members if isinstance(members, list) else [members]:
                yield _JsonObject(member, name)


def parse_roster(content: bytes) -> Roster:
    try:
        root = parse(content, MAX_MARKUP)
    except InputError as error:
        raise InputError(f"The file cannot be read: {error}.") from None
    if root.tag != "roster":
        raise InputError(f"The file holds a <{root.tag[:40]}>, not a roster.")
    roster = _Reader().roster(root)
    roster.extras = _extras(as_utf8(content))
    return roster


def is_json_roster(data: Any) -> bool:
    return isinstance(data, dict) and ("roster" in data or "gameSystemId" in data)


def json_roster(data: dict[str, Any]) -> Roster:
    return _Reader().roster(_JsonObject(data.get("roster", data), "roster"))


def _extras(content: bytes) -> Extras:
    _, found, rest = content.rpartition(f"<!--{EXTRAS_MARK}".encode())
    try:
        return msgspec.json.decode(rest.partition(b"-->")[0], type=Extras) if found else Extras()
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"The “{EXTRAS_MARK.strip()}” comment in the roster is damaged ({error}). Remove it."
        ) from None


def _within(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise InputError(f"The {what} “{text[:40]}…” is too long: the most is {pretty(most)}.")
    return text


def _text(source: _Source, name: str, most: int = _MAX_ID_LENGTH) -> str:
    return _within(source.text(name), name, most)


def _notes(source: _Source) -> str:
    return "\n".join(source.texts("customNotes")) or source.text("customNotes")


def _split_notes(notes: str) -> tuple[str, HouseLines]:
    """The player's notes, and the house rules that follow them."""
    own, mark, rest = f"\n\n{notes}".rpartition(f"\n\n{HOUSE_RULES_MARK}\n")
    house = HouseLines()
    if not mark:
        return notes, house
    others = [line for line in rest.splitlines() if not house.take(line)]
    return "\n".join(filter(None, [own[2:], *others])), house


def _caption(source: _Source) -> Caption:
    return Caption(
        label=_text(source, "customName", MAX_NAME_LENGTH),
        notes=_within(_notes(source), "note", MAX_NOTES_LENGTH),
    )


def _costs(source: _Source, container: str, owner: str) -> list[Cost]:
    costs: list[Cost] = []
    for number, item in enumerate(source.items(container)):
        if number == _MAX_COST_TYPES:
            raise InputError(f"There are over {_MAX_COST_TYPES} kinds of cost in {owner}.")
        written = item.text("value").strip()
        if not written:
            continue
        value = parse_number(written)
        if value is None:
            raise InputError(f"A cost of {owner} must be a number in range, not “{written[:40]}”.")
        costs.append(Cost(_text(item, "typeId"), _text(item, "name"), value))
    return costs


class _Reader:
    def __init__(self) -> None:
        self._parts = 0
        self._slots_left = MAX_SLOTS
        self._ties: list[Tie] = []

    def roster(self, source: _Source) -> Roster:
        limits = [cost for cost in _costs(source, "costLimits", "the roster") if cost.value > 0]
        for limit in limits:
            if limit.value > MAX_LIMIT:
                raise InputError(
                    f"A limit must be from 0 to {pretty(MAX_LIMIT)}, not {pretty(limit.value)}."
                )
        notes, house_rules = _split_notes(_notes(source))
        return Roster(
            name=_text(source, "name", MAX_NAME_LENGTH),
            notes=_within(notes, "note", MAX_NOTES_LENGTH),
            house_rules=house_rules,
            system_id=_text(source, "gameSystemId"),
            system_name=_text(source, "gameSystemName"),
            system_revision=_text(source, "gameSystemRevision"),
            costs=_costs(source, "costs", "the roster"),
            limits=limits,
            forces=[self._force(child, 1) for child in source.items("forces")],
            ties=self._ties,
        )

    def _item(self, source: _Source, name: str, depth: int) -> dict[str, Any]:
        self._parts += 1
        check_room(self._parts)
        if depth > MAX_DEPTH:
            raise InputError(f"The file nests deeper than the {MAX_DEPTH} levels allowed.")
        own_id = _text(source, "id")
        for tie in source.items("associations", "incomingAssociations"):
            ends = _text(tie, "from") or own_id, _text(tie, "to") or own_id
            self._ties.append(Tie(*ends, _text(tie, "associationId"), _text(tie, "name")))
            if len(self._ties) > _MAX_TIES:
                raise InputError(f"The file has more than the {_MAX_TIES:,} associations allowed.")
        return {
            "id": own_id,
            "name": name,
            "entry_id": _text(source, "entryId"),
            "caption": _caption(source),
            "selections": [self._selection(s, depth + 1) for s in source.items("selections")],
        }

    def _force(self, source: _Source, depth: int) -> RosterForce:
        slots = list(islice(source.items("categories"), self._slots_left + 1))
        self._slots_left -= len(slots)
        if self._slots_left < 0:
            raise InputError(f"The forces have more than the {MAX_SLOTS:,} categories allowed.")
        captions = {_text(slot, "entryId"): _caption(slot) for slot in slots}
        return RosterForce(
            **self._item(source, _text(source, "name", MAX_ENTRY_NAME_LENGTH), depth),
            catalogue_id=_text(source, "catalogueId"),
            catalogue_name=_text(source, "catalogueName"),
            catalogue_revision=_text(source, "catalogueRevision"),
            captions={trait: text for trait, text in captions.items() if text != Caption()},
            forces=[self._force(child, depth + 1) for child in source.items("forces")],
        )

    def _selection(self, source: _Source, depth: int) -> Selection:
        name, written = _text(source, "name", MAX_ENTRY_NAME_LENGTH), source.text("number")
        number = parse_number(written.strip() or "1")
        if not isinstance(number, int) or not 0 <= number <= MAX_COUNT:
            raise InputError(
                f"The number of “{name[:60]}” must be a whole number from 0 to "
                f"{pretty(MAX_COUNT)}, not “{written[:40]}”."
            )
        return Selection(
            **self._item(source, name, depth),
            group_id=_text(source, "entryGroupId"),
            number=number,
            costs=_costs(source, "costs", f"“{name[:60]}”"),
        )
