"""Our own game data format: a folder of YAML files. See docs/admins/data-format.md."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

import msgspec

from rules.catalogue.army_rules import RuleSet
from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData, GameInfo
from rules.catalogue.packs import usual_fields
from rules.errors import InputError
from rules.formats.game_file.document import Pairs, Place, place_of, read_document
from rules.formats.game_file.factions import read_faction
from rules.formats.game_file.longform import (
    as_list,
    as_pairs,
    as_switch,
    as_text,
    build,
    check_keys,
    fields_of,
    refuse,
)
from rules.formats.game_file.names import FACTION, TRAIT, Defined, Names, match, refuse_repeats
from rules.formats.game_file.rule_set import read_rules
from rules.formats.game_file.writer import FORMAT, write_game
from rules.numbers import parse_number
from rules.words import listing, slug, suggestion

__all__ = ["FORMAT", "is_export", "read_attached_rules", "read_game", "write_game"]

_TOP_KEYS = ("exact", "exported", "faction_order", "system", "rules", "rule_traits")


def is_export(files: Mapping[str, bytes]) -> bool:
    """Whether the one game in these files says that it is the whole of a game from a site."""
    main, _ = _sort_files(files)
    top = read_document(main, files[main])
    return as_switch(top.get("exported", False), top.place, "exported")


def read_game(files: Mapping[str, bytes]) -> GameData:
    """The game in a folder, given as each file's name and content. Only YAML files count."""
    main, others = _sort_files(files)
    top = read_document(main, files[main])
    place = top.place
    _check_format(top, required=True)
    check_keys(top, [*fields_of(GameInfo), *_TOP_KEYS])
    exact = as_switch(top.pop("exact", False), place, "exact")
    exported = as_switch(top.pop("exported", False), place, "exported")
    order = [as_text(key, place, "faction_order") for key in as_list(top.pop("faction_order", ""))]
    shared = as_pairs(top.pop("system", ""), place, "system")
    rules, rule_traits = top.pop("rules", ""), top.pop("rule_traits", "")
    info = _game_info(top, exported)
    documents = _faction_documents({name: files[name] for name in others}, shared)

    names = Names()
    if not exact:
        for key, value in (("key", "system"), ("name", info.name), ("cost_types", "pts")):
            shared.setdefault(key, value)
    system = read_faction(shared, names, exact)
    names.defined[FACTION].clear()
    factions = []
    for pairs in documents:
        own_exact = as_switch(pairs.pop("exact", False), pairs.place, "exact")
        factions.append(read_faction(pairs, Names(names), own_exact))
    refuse_repeats([f._replace(id=f.detail) for file in names.files for f in file.defined[FACTION]])
    if not factions and not exported:
        raise InputError(f"{info.name} has no faction. Put a file for each one beside {main}.")

    rules = [_with_usual_fields(as_pairs(rule, place, "rules")) for rule in as_list(rules)]
    if exact:
        rule_set = build(RuleSet, {"rules": rules, "traits": rule_traits}, place, "rules")
    else:
        rule_set = read_rules(rules, rule_traits, place, names, own_factions=True)()
    ranks = {key: rank for rank, key in enumerate(order)}
    built = sorted((faction() for faction in factions), key=lambda f: ranks.get(f.key, len(order)))
    data = GameData(info=info, system=system(), factions=tuple(built), rules=rule_set)
    refuse_cycles(data)
    return data


def read_attached_rules(content: bytes, source: GameData) -> RuleSet:
    """Rules to attach to an imported game. They may `use` the rules and traits of `source`."""
    top = read_document(f"The {source.info.slug} rules", content)
    place = top.place
    _check_format(top, required=True)
    check_keys(top, ["factions", "traits", "rules"])
    lent = [t for file in (source.system, *source.factions) for t in file.traits]
    lent += source.rules.traits
    names = Names()
    Names(names).defined[TRAIT] += [Defined(trait.id, trait.name, place) for trait in lent]

    rules = [_borrow(rule, place, source) for rule in as_list(top.get("rules", ""))]
    for rule in rules:
        rule.setdefault("factions", top.get("factions", ""))
    own = read_rules(rules, top.get("traits", ""), place, names, own_factions=False)()
    refuse_repeats(names.defined[TRAIT])
    traits = {trait.id: trait for trait in lent if trait.id in names.used_traits}
    traits |= {trait.id: trait for trait in own.traits}
    return RuleSet(rules=own.rules, traits=tuple(traits.values()))


def _with_usual_fields(rule: Pairs) -> Pairs:
    for name, value in usual_fields(str(rule.get("kind"))).items():
        rule.setdefault(name, value)
    return rule


def _borrow(value: Any, place: Place, source: GameData) -> Pairs:
    """A rule as written, or laid over the one that it uses. Readings add to that one's."""
    pairs = as_pairs(value, place, "rules")
    if "use" not in pairs:
        return pairs
    wanted = as_text(pairs.pop("use"), pairs.place, "use")
    known = [Defined(rule.id, rule.name, place, rule) for rule in source.rules.rules]
    if not (found := match(wanted, known, pairs.place)):
        hint = suggestion(wanted, (rule.name for rule in known))
        pairs.place.fail(f"{source.info.name} has no rule called “{wanted}”.{hint}")
    base = msgspec.to_builtins(found.detail)
    base.pop("factions", None)
    pairs["readings"] = [*found.detail.readings, *as_list(pairs.get("readings", ""))]
    return as_pairs(base | pairs, pairs.place, "rules")


def _sort_files(files: Mapping[str, bytes]) -> tuple[str, list[str]]:
    """The name of game.yaml, and those of the YAML files in and below its folder."""
    paths = {name: PurePosixPath(name.replace("\\", "/").lower()) for name in sorted(files)}
    paths = {
        name: path
        for name, path in paths.items()
        if path.suffix in (".yaml", ".yml") and not path.name.startswith(".")
    }
    mains = [name for name, path in paths.items() if path.stem == "game"]
    if not mains:
        raise InputError("There is no game.yaml among these files.")
    if mains[1:]:
        raise InputError(f"There are several games here: {listing(mains)}. Give one at a time.")
    folder = paths.pop(mains[0]).parent
    inside = {n: p.relative_to(folder) for n, p in paths.items() if p.is_relative_to(folder)}
    return mains[0], [
        name
        for name, path in inside.items()
        if not any(part.startswith((".", "__macosx")) for part in path.parts)
    ]


def _faction_documents(files: Mapping[str, bytes], system: Pairs) -> list[Pairs]:
    """One for each faction. A file that continues a faction or the system adds to its lists."""
    documents: list[Pairs] = []
    sequels: list[Pairs] = []
    for name, content in files.items():
        pairs = read_document(name, content)
        _check_format(pairs, required=False)
        (sequels if {"continues", "continues_system"} & pairs.keys() else documents).append(pairs)
    # Shorter names first puts orks-9 before orks-10.
    for pairs in sorted(sequels, key=lambda pairs: (len(pairs.place.file), pairs.place.file)):
        owner = system
        if not as_switch(pairs.pop("continues_system", False), pairs.place, "continues_system"):
            key = as_text(pairs.pop("continues", ""), pairs.place, "continues")
            owners = [document for document in documents if document.get("key") == key]
            if not owners:
                pairs.place.fail(f"No file has the line “key: {key}”, which this one continues.")
            owner = owners[0]
        for field, items in pairs.items():
            owner[field] = [*as_list(owner.get(field, "")), *as_list(items)]
    return documents


def _check_format(pairs: Pairs, required: bool) -> None:
    if required and "format" not in pairs:
        pairs.place.fail(f"The line “format: {FORMAT}” is missing.")
    value = pairs.pop("format", FORMAT)
    number = parse_number(str(value))
    if number is not None and number > FORMAT:
        place_of(value, pairs.place).fail(
            f"This is format {value}, and this version of Army Builder reads up to {FORMAT}. "
            "Update Army Builder."
        )
    if number != FORMAT:
        refuse(value, pairs.place, "format", str(FORMAT))


def _game_info(pairs: Pairs, exported: bool) -> GameInfo:
    """An export may have any slug and limit that the admin allows."""
    name = as_text(pairs.get("name", ""), pairs.place, "name")
    if not name:
        pairs.place.fail("The game needs a “name”.")
    own = as_text(pairs.setdefault("slug", slug(name)), pairs.place, "slug")
    if not (re.fullmatch(r"[-\w]{1,200}", own) if exported else own and own == slug(own)):
        refuse(pairs["slug"], pairs.place, "slug", "lower-case letters, digits and hyphens")
    info = build(GameInfo, pairs, pairs.place, "game")
    if info.usual_limit is not None and info.usual_limit < (0 if exported else 1):
        refuse(pairs["usual_limit"], pairs.place, "usual_limit", "at least 1")
    return info
