"""The shape of a list file, and plain words for a file that misses it."""

from __future__ import annotations

import json
import re
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec

from rules.army.battle_plan import BattlePlan
from rules.army.model import (
    MAX_COUNT,
    MAX_DEPTH,
    MAX_NAME_LENGTH,
    MAX_NOTES_LENGTH,
    MAX_PICKS,
    Caption,
    Replacement,
)
from rules.errors import InputError
from rules.formats.encoding import decode_text
from rules.numbers import pretty
from rules.words import nearest

FORMAT = 1
MAX_BYTES = 20_000_000
# What parsing takes in time and memory grows with this, and not with the bytes.
MAX_VALUES = 500_000
# A pasted line that matched nothing is kept whole, as a name.
MAX_ENTRY_NAME_LENGTH = 500_000
# Each level of a list is an array and an object, and the last one has fields of its own.
_MAX_JSON_DEPTH = 2 * MAX_DEPTH + 3
_STRAYS = {
    ("//", "/*", "#"): "it cannot have the comment",
    ("```",): "it cannot have the Markdown fence",
    tuple("'“”"): 'it needs a straight double quote (")',
}

Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)]
Notes = Annotated[str, msgspec.Meta(max_length=MAX_NOTES_LENGTH)]
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]


class _Spec(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, eq=False):
    pass


class PartSpec(_Spec, kw_only=True):
    name: Annotated[str, msgspec.Meta(max_length=MAX_ENTRY_NAME_LENGTH)]
    # Only exports have ids. A part with one is taken as it stands, with nothing added.
    id: str | None = None
    ref: Name | None = None
    label: Name = ""
    notes: Notes = ""
    joins: Name | None = None
    carried_by: Name | None = None
    # The refs that it is assigned to, by the id of the data's association.
    assigned: dict[str, list[Name]] = {}
    # What an upgrade suggested for a part that has gone.
    instead: Replacement | None = None


class PickSpec(PartSpec, kw_only=True):
    count: Count | None = None
    size: Count | None = None
    slot: Name | None = None
    # What a roster said that it costs, by cost type id, where the data says otherwise.
    stated_costs: dict[str, Decimal] = {}
    options: list[PickSpec | str] = []


class DetachmentSpec(PartSpec, kw_only=True):
    faction: Name | None = None
    trait: Name | None = None
    slots: dict[str, Caption] = {}
    units: list[PickSpec | str] = []
    detachments: list[DetachmentSpec | str] = []


class OwnLineSpec(_Spec, kw_only=True):
    name: Name
    points: Decimal


class WaiverSpec(_Spec, kw_only=True):
    message: str
    note: Name = ""
    key: Name = ""
    gaps: list[Decimal] = []


class UnconfirmedSpec(_Spec, kw_only=True):
    code: Literal[
        "faction-unknown",
        "name-guessed",
        "price-differs",
        "release-missing",
        "slot-ignored",
        "unchecked-rule",
    ]
    message: str = ""
    ref: Name = ""
    points: Decimal | None = None
    copies: Count = 1


class GoneFactionSpec(_Spec, kw_only=True):
    name: str
    instead: str = ""


class ListSpec(_Spec, kw_only=True):
    format: int = 0
    game: Name = ""
    release: Name = ""
    faction: Name = ""
    name: Name = ""
    notes: Notes = ""
    limit: Decimal | None = None
    # Limits in other cost types than points, by the type's name or id.
    limits: dict[str, Decimal] = {}
    triggers: dict[Name, Annotated[list[Name], msgspec.Meta(max_length=100)]] = {}
    plan: BattlePlan = BattlePlan()
    own_lines: list[OwnLineSpec] = []
    waivers: list[WaiverSpec] = []
    unconfirmed: list[UnconfirmedSpec] = []
    gone_factions: dict[str, GoneFactionSpec] = {}
    next_ref: Annotated[int, msgspec.Meta(ge=1)] | None = None
    detachments: list[DetachmentSpec | str] = []


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"“{key}” is given twice in one place. Keep one of them.")
        found[key] = value
    return found


def _refuse_constant(name: str) -> None:
    raise InputError(f"{name} is not a number that a list can hold.")


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "it is cut off"
    if before.endswith(",") and after[0] in "]}":
        return "it has a trailing comma before the bracket"
    for starts, cause in _STRAYS.items():
        if after.startswith(starts):
            return cause
    return error.msg.lower().removesuffix(" at")


def parse_json(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is over {MAX_BYTES // 10**6} MB, which no list is.")
    text = decode_text(content)
    if not text.strip():
        raise InputError("The file is empty.")
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InputError(f"The file holds more than the {pretty(MAX_VALUES)} values allowed.")
    try:
        return json.loads(
            text, parse_float=Decimal, parse_constant=_refuse_constant, object_pairs_hook=_unique
        )
    except json.JSONDecodeError as error:
        cause = _syntax_fault(error)
        raise InputError(
            f"The file is not valid JSON: {cause} at line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise InputError(f"The file nests deeper than the {MAX_DEPTH} levels allowed.") from None
    except (ValueError, ArithmeticError):
        raise InputError("The file holds a number too long to read.") from None


def _vetted(value: Any, depth: int, budget: list[int]) -> Any:
    """The same data within our limits, with 5.0 as 5, and without nulls, which say nothing."""
    if depth > _MAX_JSON_DEPTH:
        raise InputError(f"The file nests deeper than the {MAX_DEPTH} levels allowed.")
    if isinstance(value, dict):
        return {
            _vetted(k, 0, budget): _vetted(v, depth + 1, budget)
            for k, v in value.items()
            if v is not None
        }
    if isinstance(value, list):
        budget[0] -= len(value)
        if budget[0] < 0:
            raise InputError(f"A list can hold at most {pretty(MAX_PICKS)} units and options.")
        return [_vetted(item, depth + 1, budget) for item in value]
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        if value and abs(Decimal(value).adjusted()) > 18:
            raise InputError(f"The number {Decimal(value):.3g} is out of range.")
        return int(value) if value == int(value) else value
    if isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        raise InputError(f"The text {value[:40]!a} holds a character that is not valid.")
    return value


def read_spec(data: Any) -> ListSpec:
    if not isinstance(data, dict):
        raise InputError("A list file is one JSON object, with a game, a faction and detachments.")
    data = _vetted(data, 0, [2 * MAX_PICKS])
    stated = data.get("format", FORMAT)
    if stated not in (FORMAT, str(FORMAT)) or stated is True:
        raise InputError(
            f"The file has format {_shown(stated)}, "
            f"and this version of Army Builder reads format {FORMAT}."
        )
    try:
        return msgspec.convert(data, ListSpec, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_explain(str(error), data)) from None


_TYPE_WORDS = {
    "int": "a whole number",
    "str": "text",
    "array": "a list in [ ]",
    "object": "an object in { }",
    "decimal": "a number",
}


# The fields whose keys are free, which a fault's path does not give.
_SHAPES = {
    "limits": '{"CP": 12}',
    "stated_costs": '{"COST TYPE ID": 25}',
    "triggers": '{"Khorne": ["0", "1/2"]}',
    "slots": '{"SLOT ID": {"label": "text", "notes": "text"}}',
    "gone_factions": '{"FACTION KEY": {"name": "text"}}',
    "unconfirmed": '[{"code": "name-guessed", "message": "text", "ref": "u1"}]',
    "instead": '{"key": "ID", "size": 10}',
    "assigned": '{"ASSOCIATION ID": ["u1"]}',
}


_SPECS: dict[str, type[_Spec]] = {
    "": ListSpec,
    "detachments": DetachmentSpec,
    "own_lines": OwnLineSpec,
    "waivers": WaiverSpec,
}


def _shown(value: Any) -> str:
    return json.dumps(value, default=float, ensure_ascii=False)[:60]


def _explain_setting(fault: str, path: str) -> str:
    """Settings are keyed by refs, which a fault's path leaves out, so it cannot be followed."""
    setting = re.sub(r"\[[^]]*\]", "", path).removeprefix(".")
    words = _TYPE_WORDS | {"bool": "true or false", "null": "null"}
    cause = re.sub(r"`(\w+)`", lambda name: words.get(name[1], f"“{name[1]}”"), fault[:200])
    cause = cause.replace(">=", "of at least").replace("<=", "of at most")
    return f"The setting {setting} cannot be used. {cause}."


def _explain(message: str, data: Any) -> str:
    # A field's name can itself look like a path, so only the end of the message counts.
    parts = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([\w.\[\]]*)`)?", message, re.DOTALL)
    assert parts is not None
    fault, path = parts[1], parts[2] or ""
    if path.startswith(".plan"):
        return _explain_setting(fault, path)
    value, owner, field = data, "the list", ""
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        value = value[key] if key else value[int(index)]
        if key in _SHAPES:
            return f"“{key}” in {owner} must be like {_SHAPES[key]}, not {_shown(value)}."
        field = key or field
        if index and isinstance(value, dict):
            name = value.get("name")
            owner = (
                f"“{name[:60]}”" if isinstance(name, str) else f"item {int(index) + 1} of {field}"
            )
    if unknown := re.search("unknown field `(.*)`", fault, re.DOTALL):
        spec = _SPECS.get(field, PickSpec)
        near = nearest(unknown[1], spec.__struct_fields__, 1)
        hint = f" Did you mean “{near[0]}”?" if near else ""
        if spec is DetachmentSpec and unknown[1] == "count":
            hint = " Write a detachment once for each copy."
        return f"“{unknown[1][:60]}” is not a field of {owner}.{hint}"
    if missing := re.search("required field `(.*)`", fault):
        return f"There is no “{missing[1]}” in {owner}."
    shown = _shown(value)
    if field in ("detachments", "units", "options") and path.endswith("]"):
        return f"Each of the {field} of {owner} must be a name or an object in {{ }}, not {shown}."
    if field == "next_ref":
        return f"The next_ref of the list must be a whole number from 1 up, not {shown}."
    if field in ("count", "size"):
        wanted = f"a whole number from 0 to {pretty(MAX_COUNT)}"
        return f"The {field} of {owner} must be {wanted}, not {shown}."
    if length := re.search(r"length <= (\d+)", fault):
        return f"The {field} of {owner} is too long: the most is {pretty(int(length[1]))}."
    kinds = re.search(r"Expected `(.*?)`", fault)
    words = [
        _TYPE_WORDS[k] for k in (kinds[1] if kinds else "decimal").split(" | ") if k in _TYPE_WORDS
    ]
    wanted = " or ".join(words) or "something else"
    return f"The {field} of {owner} must be {wanted}, not {shown}."
