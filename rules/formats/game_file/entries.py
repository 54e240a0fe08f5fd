"""Shorthands for units, options, traits and detachments, written out in the long form."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.catalogue.data import Detachment, Entry, Trait, TraitLink
from rules.formats.game_file.document import Pairs, Place, place_of
from rules.formats.game_file.info import expand_info, link, named_pairs, rename
from rules.formats.game_file.logic import LIMIT_KEYS, OPTION_KEYS, expand_logic, span
from rules.formats.game_file.longform import (
    as_choice,
    as_list,
    as_number,
    as_pairs,
    as_text,
    check_keys,
    fields_of,
)
from rules.formats.game_file.names import (
    COST,
    DETACHMENT,
    ENTRY,
    KINDS,
    SHARED,
    TRAIT,
    Defined,
    Names,
    identify,
    match,
    refuse_repeats,
)
from rules.words import slug, suggestion

_CHOICE_KEYS = ("use", "points", "stats", "text", *LIMIT_KEYS)
_ENTRY_KEYS = ("group", "options", "each", "size", "models", "slot", *_CHOICE_KEYS, *OPTION_KEYS)


def expand_trait(value: Any, place: Place, names: Names) -> Pairs:
    pairs = named_pairs(value, place, "traits")
    check_keys(pairs, [*fields_of(Trait), *LIMIT_KEYS])
    own = names.define(TRAIT, pairs)
    expand_logic(pairs, own.id, names, root=False)
    _expand_reading(pairs, own, names)
    return pairs


def expand_entry(
    value: Any, place: Place, names: Names, level: Literal["units", "shared", "options"]
) -> Pairs:
    pairs = named_pairs(value, place, level)
    place = pairs.place
    check_keys(pairs, [*fields_of(Entry), *_ENTRY_KEYS])
    rename(pairs, "options", "entries")
    if rename(pairs, "group", "name"):
        pairs.setdefault("kind", "group")
    if linked := link(pairs, SHARED, names):
        pairs.setdefault("kind", "link")
    pairs.setdefault("kind", "unit" if level == "units" or "slot" in pairs else "upgrade")
    as_choice(pairs["kind"], place, "kind", KINDS)
    own = names.define(ENTRY, pairs)
    if level != "options":
        names.defined[SHARED].append(own)

    each = as_pairs(pairs.pop("each", ""), place, "each")
    members = [*_models(pairs), *(_over(each, m) for m in _listed(pairs, "entries"))]
    labels = [_label(member) for member in members]
    entries = [expand_entry(member, place, names, "options") for member in members]
    pairs["entries"] = entries
    refuse_repeats([Defined(e["id"], "", e.place) for e in _through_groups(entries)])
    if "default" in pairs and linked:
        pairs["default"] = names.ref(ENTRY, pairs["default"], place)
    elif "default" in pairs:
        choices = [Defined(e["id"], label, place) for e, label in zip(entries, labels, strict=True)]
        pairs["default"] = _default(pairs["default"], choices, place)

    _expand_choice(pairs, own, names)
    expand_logic(pairs, own.id, names, root=level == "units")
    names.checks.append(lambda: _refuse_trait_clash(pairs, own, names))
    return pairs


def expand_detachment(value: Any, place: Place, names: Names) -> Pairs:
    pairs = named_pairs(value, place, "detachments")
    place = pairs.place
    check_keys(pairs, [*fields_of(Detachment), *_CHOICE_KEYS])
    link(pairs, DETACHMENT, names)
    own = names.define(DETACHMENT, pairs)
    _expand_choice(pairs, own, names)
    expand_logic(pairs, own.id, names, root=True, counts="forces")
    pairs["slots"] = _trait_links(pairs, "slots", names)
    pairs["squads"] = _listed(pairs, "squads")
    for squad in pairs["squads"]:
        squad["traits"] = _trait_links(squad, "traits", names)
    children = _listed(pairs, "detachments")
    pairs["detachments"] = [expand_detachment(child, place, names) for child in children]
    return pairs


def _listed(pairs: Pairs, key: str) -> list[Pairs]:
    return [named_pairs(item, pairs.place, key) for item in as_list(pairs.pop(key, ""))]


def _over(defaults: dict[str, Any], pairs: Pairs) -> Pairs:
    return as_pairs(defaults | pairs, pairs.place, "")


def _label(pairs: Pairs) -> str:
    return str(next((pairs[k] for k in ("name", "group", "use", "target") if k in pairs), ""))


def _through_groups(entries: list[Pairs]) -> Iterator[Pairs]:
    for entry in entries:
        yield entry
        if entry["kind"] == "group":
            yield from _through_groups(entry["entries"])


def _default(value: Any, choices: list[Defined], place: Place) -> str:
    place = place_of(value, place)
    wanted = as_text(value, place, "default")
    if not (found := match(wanted, choices, place)):
        hint = suggestion(wanted, (choice.name for choice in choices))
        place.fail(f"The default, “{wanted}”, is not one of this group's options.{hint}")
    return found.id


def _models(unit: Pairs) -> list[Pairs]:
    """The unit's one kind of model, or a group of its kinds, of which the first is the default."""
    models = [_over({"kind": "model"}, model) for model in _listed(unit, "models")]
    for model in models:
        if "use" in model:
            model["kind"] = "link"
    if "size" not in unit:
        return models
    if not models:
        unit.place.fail("“size” needs “models”, with the name and the price of one model.")
    least, most = span(unit.pop("size"), unit.place, "size")
    size = {"min": least, "max": most}
    if not models[1:]:
        if size.keys() & models[0].keys():
            models[0].place.fail("Give the unit's “size” or its model's “min” and “max”, not both.")
        return [_over(size, models[0])]
    default = models[0].get("id") or _label(models[0])
    group = {"group": "Models", "default": default, "options": models, **size}
    return [as_pairs(group, unit.place, "models")]


def _expand_choice(pairs: Pairs, own: Defined, names: Names) -> None:
    place = pairs.place
    costs = as_pairs(pairs.get("costs", ""), place, "costs")
    prices = [(names.ref(COST, name, place), price) for name, price in costs.items()]
    if "points" in pairs:
        prices.append((names.points, as_number(pairs.pop("points"), place, "points")))
    pairs["costs"] = lambda: {cost_type(): price for cost_type, price in prices}
    if "slot" in pairs:
        slot = as_pairs({"trait": pairs.pop("slot"), "primary": True}, place, "slot")
        pairs["traits"] = [slot, *as_list(pairs.get("traits", ""))]
    pairs["traits"] = _trait_links(pairs, "traits", names)

    made: list[Any] = [
        {"profile": own.name, "id": f"{own.id}.{slug(kind)}", "type": kind, "stats": values}
        for kind, values in as_pairs(pairs.pop("stats", ""), place, "stats").items()
    ]
    if "text" in pairs:
        made.append({"rule": own.name, "id": f"{own.id}.text", "text": pairs.pop("text")})
    pairs["info"] = made + as_list(pairs.get("info", ""))
    _expand_reading(pairs, own, names)


def _expand_reading(pairs: Pairs, own: Defined, names: Names) -> None:
    items = as_list(pairs.get("info", ""))
    pairs["info"] = [expand_info(item, own.place, names) for item in items]


def _trait_links(owner: Pairs, key: str, names: Names) -> list[Pairs]:
    links = [_trait_link(item, owner.place, key, names) for item in as_list(owner.get(key, ""))]

    def refuse_twins() -> None:
        seen = set()
        for item in links:
            if (trait := item["target"]()) in seen:
                item.place.fail(f"The trait “{trait}” is given twice here.")
            seen.add(trait)

    names.checks.append(refuse_twins)
    return links


def _trait_link(value: Any, place: Place, key: str, names: Names) -> Pairs:
    """`Khorne`, `{Hard Target: 1}`, the slot `{HQ: 1-2}`, or a mapping with a `trait`."""
    pairs = named_pairs(value, place, key, bare="trait")
    place = pairs.place
    if len(pairs) == 1 and not {"trait", "target"} & pairs.keys():
        trait, detail = pairs.popitem()
        pairs["trait"] = trait
        if key == "slots":
            pairs["min"], pairs["max"] = span(detail, place, trait)
        else:
            pairs["value"] = detail
    check_keys(pairs, [*fields_of(TraitLink), "trait", *LIMIT_KEYS])
    rename(pairs, "trait", "target")
    if "target" not in pairs:
        place.fail(f"This part of “{key}” has no “trait”.")
    own = identify(as_pairs({"name": pairs["target"]}, place, key), TRAIT)
    pairs["target"] = names.ref(TRAIT, pairs["target"], place)
    expand_logic(pairs, f"slot-{own.id}", names, root=key == "slots")
    _expand_reading(pairs, own, names)
    return pairs


def _refuse_trait_clash(pairs: Pairs, own: Defined, names: Names) -> None:
    """Limits and conditions count by id, so an entry would pass for a trait with the same id."""
    clash = any(own.id == trait.id for f in (names, names.system) for trait in f.defined[TRAIT])
    if clash and all(item["target"]() != own.id for item in pairs["traits"]):
        own.place.fail(
            f"“{own.name or own.id}” has the same id as a trait, “{own.id}”. "
            "Give it that trait, or an “id” of its own."
        )
