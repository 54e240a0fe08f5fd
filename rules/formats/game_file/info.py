"""Shorthands for profiles and rule texts, written out in the long form."""

from typing import Any

from rules.catalogue.data import Info
from rules.formats.game_file.document import Pairs, Place, place_of
from rules.formats.game_file.logic import expand_logic
from rules.formats.game_file.longform import (
    as_choice,
    as_list,
    as_pairs,
    as_text,
    check_keys,
    fields_of,
)
from rules.formats.game_file.names import (
    INFO,
    PROFILE,
    Defined,
    Names,
    identify,
    match,
    refuse_repeats,
)
from rules.words import listing, slug, suggestion


def named_pairs(value: Any, place: Place, key: str, bare: str = "name") -> Pairs:
    """A mapping, in which text alone stands for the value of the key `bare`."""
    if isinstance(value, str):
        return as_pairs({bare: value}, place_of(value, place), key)
    return as_pairs(value, place, key)


def rename(pairs: Pairs, short: str, long: str) -> bool:
    """Move a value from its short key to its long one. False if it is not there."""
    if short not in pairs:
        return False
    if long in pairs:
        place_of(pairs[short], pairs.place).fail(f"Give “{short}” or “{long}”, not both.")
    pairs[long] = pairs.pop(short)
    return True


def link(pairs: Pairs, kind: str, names: Names) -> bool:
    """Resolve `use` or `target`, and name the link after it. False if this is no link."""
    rename(pairs, "use", "target")
    if "target" not in pairs:
        return False
    target = pairs["target"]
    pairs.setdefault("id", f"use-{slug(as_text(target, pairs.place, 'use'))}")
    pairs["target"] = names.ref(kind, target, pairs.place)
    return True


def expand_profile_type(value: Any, place: Place, names: Names) -> Pairs:
    pairs = as_pairs(value, place, "profile_types")
    stats: list[Defined] = []
    own = names.define(PROFILE, pairs, stats)
    for key in {"stats", "attributes"} & pairs.keys():
        pairs[key] = [named_pairs(item, pairs.place, key) for item in as_list(pairs[key])]
        for stat in pairs[key]:
            stat.setdefault("id", f"{own.id}.{slug(str(stat.get('name', '')))}")
        found = [identify(stat, "stat") for stat in pairs[key]]
        refuse_repeats(found)
        stats += found if key == "stats" else []
    return pairs


def expand_info(value: Any, place: Place, names: Names, shared: bool = False) -> Pairs:
    pairs = named_pairs(value, place, "info", bare="use")
    place = pairs.place
    check_keys(pairs, [*fields_of(Info), "use", "profile", "rule", "type"])
    for kind in ("profile", "rule"):
        if rename(pairs, kind, "name"):
            pairs.setdefault("kind", kind)
    if link(pairs, INFO, names):
        pairs.setdefault("kind", "link")
    as_choice(pairs.get("kind", ""), place, "kind", ("profile", "rule", "group", "link"))
    own = names.define(INFO, pairs) if shared else identify(pairs, "info")
    if "type" in pairs:
        _expand_profile(pairs, names)
    expand_logic(pairs, own.id, names, root=False)
    pairs.pop("limits")
    pairs["info"] = [expand_info(item, place, names) for item in as_list(pairs.get("info", ""))]
    return pairs


def _expand_profile(pairs: Pairs, names: Names) -> None:
    wanted, values = pairs.pop("type"), pairs.get("stats", "")
    place = place_of(values, pairs.place)

    def profile_type() -> Defined:
        return names.find((PROFILE,), wanted, pairs.place, everywhere=False)

    def stats() -> list[dict[str, Any]]:
        kind = profile_type()
        columns: list[Defined] = kind.detail
        headings = [column.name for column in columns]
        if isinstance(values, dict):
            given = {}
            for name, value in values.items():
                if not (column := match(name, columns, place)):
                    hint = suggestion(name, headings)
                    place_of(name, place).fail(f"{kind.name} has no stat “{name}”.{hint}")
                given[column.id] = value
        elif len(row := as_list(values)) == len(columns):
            given = {column.id: value for column, value in zip(columns, row, strict=True)}
        else:
            place.fail(
                f"{kind.name} has {len(columns)} stats ({listing(headings, most=20)}), "
                f"but this line has {len(row)}."
            )
        return [{"name": c.name, "type_id": c.id, "value": given.get(c.id, "")} for c in columns]

    pairs.update(
        type_id=lambda: profile_type().id, type_name=lambda: profile_type().name, stats=stats
    )
