"""A faction's file, or the part of game.yaml that all factions share."""

from collections.abc import Callable
from typing import Any

from rules.catalogue.data import Faction
from rules.formats.game_file.document import Pairs
from rules.formats.game_file.entries import expand_detachment, expand_entry, expand_trait
from rules.formats.game_file.info import expand_info, expand_profile_type, named_pairs
from rules.formats.game_file.longform import as_list, as_text, build, check_keys, fields_of
from rules.formats.game_file.names import (
    COST,
    DETACHMENT,
    FACTION,
    INFO,
    PROFILE,
    SHARED,
    TRAIT,
    Defined,
    Names,
    identify,
    refuse_repeats,
)
from rules.words import slug

_UNIQUE = (TRAIT, SHARED, INFO, DETACHMENT, COST, PROFILE)


def read_faction(pairs: Pairs, names: Names, exact: bool) -> Callable[[], Faction]:
    """Note what it defines. Call the result, which builds it, once all files have done so."""
    place = pairs.place
    if exact:
        faction = build(Faction, pairs, place, "faction")
        names.adopt(faction, place)
        names.defined[FACTION].append(Defined(faction.id, faction.name, place, faction.key))
        return lambda: faction

    check_keys(pairs, fields_of(Faction))
    name = as_text(pairs.get("name", ""), place, "name")
    key = as_text(pairs.setdefault("key", slug(name)), place, "key")
    if not name or not key:
        place.fail(f"This faction needs {'a “key”' if name else 'a “name”'}.")
    own_id = as_text(pairs.setdefault("id", key), place, "id")
    names.defined[FACTION].append(Defined(own_id, name, place, key))
    _expand_lists(pairs, names)
    for kind in _UNIQUE:
        refuse_repeats(names.defined[kind])

    def finish() -> Faction:
        built = build(Faction, pairs, place, "faction")
        for check in names.checks:
            check()
        return built

    return finish


def _expand_lists(pairs: Pairs, names: Names) -> None:
    place = pairs.place

    def faction_link(value: Any) -> Pairs:
        item = named_pairs(value, place, "links", bare="target")
        item["target"] = names.ref(FACTION, item.get("target", ""), item.place)
        names.links.append(item["target"])
        return item

    def cost_type(value: Any) -> Pairs:
        item = named_pairs(value, place, "cost_types")
        names.define(COST, item)
        return item

    def publication(value: Any) -> Pairs:
        item = named_pairs(value, place, "publications")
        identify(item, "publication")
        return item

    expanders: dict[str, Callable[[Any], Any]] = {
        "links": faction_link,
        "cost_types": cost_type,
        "publications": publication,
        "profile_types": lambda value: expand_profile_type(value, place, names),
        "traits": lambda value: expand_trait(value, place, names),
        "detachments": lambda value: expand_detachment(value, place, names),
        "detachment_traits": lambda value: names.ref(TRAIT, value, place),
        "units": lambda value: expand_entry(value, place, names, "units"),
        "shared": lambda value: expand_entry(value, place, names, "shared"),
        "shared_info": lambda value: expand_info(value, place, names, shared=True),
        "info": lambda value: expand_info(value, place, names, shared=True),
    }
    for key in [key for key in pairs if key in expanders]:
        pairs[key] = [expanders[key](item) for item in as_list(pairs[key])]
