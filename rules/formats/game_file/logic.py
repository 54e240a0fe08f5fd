"""Shorthands for limits and modifiers, written out in the long form."""

import re
from typing import Any

from rules.catalogue.effects import STEP
from rules.formats.game_file.document import Pairs, Place, place_of
from rules.formats.game_file.longform import as_choice, as_list, as_number, as_pairs, refuse
from rules.formats.game_file.names import TRAIT, Defined, Names, refuse_repeats
from rules.numbers import Number, parse_number

# For each key: whether one name is enough to hide the entry, and the test that hides it.
_GATES = {
    "only_with": (False, "lessThan"),
    "not_with": (True, "atLeast"),
    "only_for": (False, "notInstanceOf"),
    "not_for": (True, "instanceOf"),
}
LIMIT_KEYS = ("min", "max", "per_detachment", "per_army", "max_points")
OPTION_KEYS = ("one_per", "points_per_model", *_GATES)


def span(value: Any, place: Place, key: str) -> tuple[int, int]:
    """5-10, or 5 for exactly five."""
    found = re.fullmatch(r"(\d{1,9})(?:\s*[-–—]\s*(\d{1,9}))?", str(value).strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        refuse(value, place, key, "a number or a range from low to high, such as 5-10")
    return int(found[1]), int(found[2] or found[1])


def _amount(value: Any, place: Place, key: str) -> Number:
    number = parse_number(str(value).removesuffix("%"))
    if number is None or number < 0:
        refuse(value, place, key, "a number from 0 up, or a share such as 25%")
    return number


def _count(value: Any, place: Place, key: str) -> int:
    number = parse_number(str(value))
    if not isinstance(number, int) or number < 0:
        refuse(value, place, key, "a whole number from 0 up")
    return number


def expand_logic(pairs: Pairs, owner: str, names: Names, root: bool, counts: str = "") -> None:
    """Replace the shorthands in `pairs`. `root` says that the owner is never an option."""
    place = pairs.place
    limits = [_limit(item, owner, place) for item in as_list(pairs.get("limits", ""))]
    modifiers = [_modifier(item, names, place) for item in as_list(pairs.get("modifiers", ""))]

    def limit(key: str, kind: str, value: Number, **query: Any) -> None:
        made = {"id": f"{owner}.{key}", "type": kind, "value": value, **query}
        limits.append(as_pairs(made, place, key))

    army = {"scope": "roster", "child_forces": True}
    bounds: dict[tuple[str, bool], Number] = {}
    for key in ("min", "max"):
        if key in pairs:
            value = pairs.pop(key)
            share = str(value).endswith("%")
            bounds[key, share] = amount = _amount(value, place, key)
            if share:
                field = {"field": lambda: f"limit::{names.points()}"}
                limit(key, key, amount, percent=True, deep=True, **field, **army)
            elif amount or key == "max":
                limit(key, key, amount, **({"field": counts} if counts else {}))
    for (key, share), amount in bounds.items():
        if key == "min" and amount > bounds.get(("max", share), amount):
            place.fail("“min” is more than “max”.")
    for key, scope in (("per_detachment", {"scope": "force"}), ("per_army", army)):
        if key in pairs:
            field_of = {"field": counts} if counts else {}
            limit(
                key, "max", _count(pairs.pop(key), place, key), deep=not root, **scope, **field_of
            )
    if "max_points" in pairs:
        most = as_number(pairs.pop("max_points"), place, "max_points")
        limit("max_points", "max", most, field=names.points)
    if "one_per" in pairs:
        limit("one_per", "max", 0)
        models = _count(pairs["one_per"], place, "one_per")
        if not models:
            refuse(pairs["one_per"], place, "one_per", "at least 1")
        modifiers.append(_per_model(f"{owner}.one_per", 1, models))
        del pairs["one_per"]
    if "points_per_model" in pairs:
        price = as_number(pairs.pop("points_per_model"), place, "points_per_model")
        modifiers.append(_per_model(names.points, price, 1))
    modifiers += [_gate(key, pairs.pop(key), names, place, root) for key in _GATES if key in pairs]
    refuse_repeats([Defined(str(item["id"]), "", item.place) for item in limits])
    pairs.update(limits=limits, modifiers=modifiers)


def _per_model(field: Any, amount: Number, models: int) -> dict[str, Any]:
    repeat = {"of": "model", "value": models}
    return {"type": "increment", "field": field, "value": str(amount), "repeats": [repeat]}


def _gate(key: str, value: Any, names: Names, place: Place, root: bool) -> dict[str, Any]:
    """Hides an entry, depending on what is picked beside it or on what its parent is."""
    any_hides, test = _GATES[key]
    query: dict[str, Any] = {"type": test}
    if key.endswith("_with"):
        query["value"] = 1
        query |= {"scope": "roster", "deep": True, "child_forces": True} if root else {}
    elif root:
        query["scope"] = "force"
    conditions = [query | {"of": names.countable(item, place)} for item in as_list(value)]
    if not conditions:
        refuse(value, place, key, "a name or a list of names")
    if any_hides and conditions[1:]:
        conditions = [{"type": "or", "conditions": conditions}]
    return {"type": "set", "field": "hidden", "value": "true", "conditions": conditions}


def _limit(value: Any, owner: str, place: Place) -> Pairs:
    pairs = as_pairs(value, place, "limits")
    kind = as_choice(pairs.get("type", ""), pairs.place, "type", ("min", "max", "exactly"))
    parts = [kind, pairs.get("field", "selections"), pairs.get("scope", "parent")]
    pairs.setdefault("id", f"{owner}.{'-'.join(map(str, parts))}")
    return pairs


def _modifier(value: Any, names: Names, place: Place) -> dict[str, Any]:
    pairs = as_pairs(value, place, "modifiers")
    place = pairs.place
    as_choice(pairs.get("type", ""), place, "type", [*STEP, "group"])
    if pairs.get("field") == "category":
        pairs["value"] = names.ref(TRAIT, pairs.get("value", ""), place)
    for key in {"conditions", "repeats"} & pairs.keys():
        pairs[key] = [_query(item, names, place, key) for item in as_list(pairs[key])]
    pairs["modifiers"] = [_modifier(m, names, place) for m in as_list(pairs.get("modifiers", ""))]
    return pairs


def _query(value: Any, names: Names, place: Place, key: str) -> Pairs:
    pairs = as_pairs(value, place, key)
    if "of" in pairs:
        pairs["of"] = names.countable(pairs["of"], place_of(pairs["of"], place))
    for inner in {"conditions", "where"} & pairs.keys():
        pairs[inner] = [_query(item, names, pairs.place, inner) for item in as_list(pairs[inner])]
    return pairs
