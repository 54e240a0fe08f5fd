"""Turns the long form into structs. It is driven by their fields, so a new field needs no code."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, NoReturn, TypeVar

from msgspec import Struct, inspect

from rules.formats.game_file.document import Pairs, Place, place_of
from rules.numbers import Number, parse_number
from rules.words import listing, suggestion

S = TypeVar("S", bound=Struct)

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def build(cls: type[S], value: Any, place: Place, key: str) -> S:
    """`value` may hold functions, which stand for what they return once all files are read."""
    built: S = _convert(_struct_type(cls), value, place, key)
    return built


@cache
def _struct_type(cls: type[Struct]) -> inspect.StructType:
    found = inspect.type_info(cls)
    assert isinstance(found, inspect.StructType)
    return found


@cache
def fields_of(cls: type[Struct]) -> dict[str, inspect.Field]:
    return {field.name: field for field in _struct_type(cls).fields}


def refuse(value: Any, place: Place, key: str, wanted: str) -> NoReturn:
    if isinstance(value, dict | list):
        given = "“key: value” pairs" if isinstance(value, dict) else "a list"
    else:
        given = f"“{str(value)[:60]}”" if value != "" else "empty"
    place_of(value, place).fail(f"“{key}” must be {wanted}, not {given}.")


def as_text(value: Any, place: Place, key: str) -> str:
    if not isinstance(value, str):
        refuse(value, place, key, "text")
    return str(value)


def as_number(value: Any, place: Place, key: str) -> Number:
    number = None if isinstance(value, dict | list) else parse_number(str(value).replace("−", "-"))
    if number is None:
        refuse(value, place, key, "a number such as 1500 or 1.5")
    return number


def as_switch(value: Any, place: Place, key: str) -> bool:
    switch = _SWITCHES.get(str(value).lower())
    if switch is None:
        refuse(value, place, key, "true or false")
    return switch


def as_list(value: Any) -> list[Any]:
    """One item may stand for a list of one."""
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value == "" else [value]


def as_pairs(value: Any, place: Place, key: str) -> Pairs:
    """A copy, since an alias shares its mapping with others."""
    if not isinstance(value, dict) and value != "":
        refuse(value, place, key, "“key: value” pairs")
    pairs = Pairs(value or {})
    pairs.place = place_of(value, place)
    return pairs


def as_choice(value: Any, place: Place, key: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        refuse(value, place, key, listing(choices, "or", most=30))
    return str(value)


def check_keys(pairs: Pairs, known: Iterable[str]) -> None:
    known = list(known)
    for key, value in pairs.items():
        if key not in known:
            hint = suggestion(key, known)
            if value == "":
                hint += " Inside { }, text that has a comma needs quotes."
            place_of(key, pairs.place).fail(f"There is no key “{key[:60]}” here.{hint}")


def _convert(kind: inspect.Type, value: Any, place: Place, key: str) -> Any:
    if callable(value):
        value = value()
    place = place_of(value, place)
    match kind:
        case inspect.StrType():
            return as_text(value, place, key)
        case inspect.BoolType():
            return as_switch(value, place, key)
        case inspect.IntType():
            return _whole(kind, value, place, key)
        case inspect.LiteralType():
            return as_choice(value, place, key, [str(choice) for choice in kind.values])
        case inspect.VarTupleType():
            items = as_list(value)
            if len(items) < (kind.min_length or 0):
                place.fail(f"“{key}” needs at least {kind.min_length} in its list.")
            return tuple(_convert(kind.item_type, item, place, key) for item in items)
        case inspect.DictType():
            pairs = as_pairs(value, place, key).items()
            return {str(k): _convert(kind.value_type, v, place, k) for k, v in pairs}
        case inspect.StructType():
            return _struct(kind, as_pairs(value, place, key), key)
        case inspect.UnionType():
            return _union(kind, value, place, key)
    raise TypeError(f"The game file has no form for {kind}")


def _whole(kind: inspect.IntType, value: Any, place: Place, key: str) -> int:
    number = None if isinstance(value, dict | list) else parse_number(str(value))
    if not isinstance(number, int):
        refuse(value, place, key, "a whole number")
    if kind.ge is not None and number < kind.ge:
        refuse(value, place, key, f"at least {kind.ge}")
    if kind.le is not None and number > kind.le:
        refuse(value, place, key, f"at most {kind.le}")
    return number


def _union(kind: inspect.UnionType, value: Any, place: Place, key: str) -> Any:
    members = [t for t in kind.types if not isinstance(t, inspect.NoneType)]
    if len(members) == 1 and isinstance(members[0], inspect.StrType):
        return as_text(value, place, key)
    if kind.includes_none and value == "":
        return None
    if any(isinstance(t, inspect.DecimalType) for t in members):
        return as_number(value, place, key)
    tagged = {str(t.tag): t for t in members if isinstance(t, inspect.StructType)}
    if not tagged:
        return _convert(members[0], value, place, key)
    pairs = as_pairs(value, place, key)
    tag_field = str(next(iter(tagged.values())).tag_field)
    tag = as_choice(pairs.pop(tag_field, ""), place, tag_field, tagged)
    return _struct(tagged[tag], pairs, key)


def _struct(kind: inspect.StructType, pairs: Pairs, key: str) -> Struct:
    fields = fields_of(kind.cls)
    check_keys(pairs, fields)
    for name, field in fields.items():
        if field.required and name not in pairs:
            pairs.place.fail(f"This part of “{key}” has no “{name}”.")
    values = {str(k): _convert(fields[k].type, v, pairs.place, k) for k, v in pairs.items()}
    try:
        return kind.cls(**values)
    except ValueError as error:
        pairs.place.fail(f"{error}.")
