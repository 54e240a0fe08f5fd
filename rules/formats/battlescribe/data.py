"""Reads one game system or catalogue."""

import re
from typing import Any, NamedTuple

from rules.catalogue.data import (
    Association,
    CostType,
    Detachment,
    Entry,
    Faction,
    FactionLink,
    Info,
    ProfileType,
    Publication,
    Stat,
    StatType,
    Trait,
    TraitLink,
)
from rules.errors import InputError
from rules.formats.battlescribe.documents import parse
from rules.formats.battlescribe.element import Element
from rules.formats.battlescribe.logic import read_conditions, read_limits, read_modifiers
from rules.numbers import Number

_INFO_KINDS = {"profile": "profile", "rule": "rule", "infoGroup": "group", "infoLink": "link"}
_ENTRY_KINDS = {"selectionEntryGroup": "group", "entryLink": "link"}
_INFO = ("profiles", "rules", "infoGroups", "infoLinks")
_ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")


class DataFile(NamedTuple):
    faction: Faction
    is_system: bool
    system_id: str


def read_data_file(content: bytes) -> DataFile:
    root = parse(content)
    if root.tag not in ("gameSystem", "catalogue"):
        raise InputError(f"it holds a <{root.tag}>, not a game system or a catalogue")
    is_system = root.tag == "gameSystem"
    file_id = root.text("id")
    if not file_id:
        raise InputError(f"its <{root.tag}> has no id")
    system_id = file_id if is_system else root.text("gameSystemId")
    faction = Faction(
        key=file_id,
        id=file_id,
        name=root.text("name").strip() or file_id,
        revision=int(root.number("revision")),
        library=root.flag("library") or is_system,
        links=tuple(map(_faction_link, root.items("catalogueLinks"))),
        cost_types=tuple(map(_cost_type, root.items("costTypes"))),
        profile_types=tuple(map(_profile_type, root.items("profileTypes"))),
        publications=tuple(
            Publication(id=e.text("id"), name=e.text("name"), extra=e.rest())
            for e in root.items("publications")
        ),
        traits=tuple(map(_trait, root.items("categoryEntries"))),
        detachments=_detachments(root),
        shared_detachments=tuple(map(_detachment, root.items("sharedForceEntries"))),
        shared_associations=tuple(map(_association, root.items("sharedAssociations"))),
        units=tuple(map(_entry, root.items(*_ENTRIES))),
        shared=tuple(
            map(_entry, root.items("sharedSelectionEntries", "sharedSelectionEntryGroups"))
        ),
        shared_info=tuple(
            map(_info, root.items("sharedProfiles", "sharedRules", "sharedInfoGroups"))
        ),
        info=tuple(map(_info, root.items(*_INFO))),
        extra=root.rest(),
    )
    return DataFile(faction, is_system, system_id)


def _named(element: Element) -> dict[str, Any]:
    return {
        "id": element.text("id"),
        "name": element.text("name").strip(),
        "hidden": element.flag("hidden"),
        "modifiers": read_modifiers(element),
        "publication": element.text("publicationId"),
        "page": element.text("page"),
    }


def _limited(element: Element) -> dict[str, Any]:
    info = tuple(map(_info, element.items(*_INFO)))
    return _named(element) | {"limits": read_limits(element), "info": info}


def _costs(element: Element) -> dict[str, Number]:
    return {cost.text("typeId"): cost.number("value") for cost in element.items("costs")}


def _choice(element: Element) -> dict[str, Any]:
    sort_index = element.optional_number("sortIndex")
    return _limited(element) | {
        "target": element.text("targetId"),
        "costs": _costs(element),
        "sort_index": None if sort_index is None else int(sort_index),
    }


def _faction_link(element: Element) -> FactionLink:
    return FactionLink(
        target=element.text("targetId"),
        name=element.text("name").strip(),
        units=element.flag("importRootEntries"),
    )


def _cost_type(element: Element) -> CostType:
    return CostType(
        default_limit=element.number("defaultCostLimit", -1),
        **_named(element),
        extra=element.rest(),
    )


def _profile_type(element: Element) -> ProfileType:
    def types(container: str) -> tuple[StatType, ...]:
        return tuple(
            StatType(id=e.text("id"), name=e.text("name"), extra=e.rest())
            for e in element.items(container)
        )

    return ProfileType(
        id=element.text("id"),
        name=element.text("name"),
        stats=types("characteristicTypes"),
        attributes=types("attributeTypes"),
        extra=element.rest(),
    )


def _stat(element: Element) -> Stat:
    value = element.own_text().strip()
    return Stat(name=element.text("name"), type_id=element.text("typeId"), value=value)


def _info(element: Element) -> Info:
    element.text("type")  # a link's type only repeats its target's
    return Info(
        kind=_INFO_KINDS.get(element.tag, element.tag),
        text="\n".join(element.texts("description")),
        type_id=element.text("typeId"),
        type_name=element.text("typeName"),
        stats=tuple(map(_stat, element.items("characteristics"))),
        attributes=tuple(map(_stat, element.items("attributes"))),
        aliases=tuple(element.texts("alias")),
        target=element.text("targetId"),
        info=tuple(map(_info, element.items(*_INFO))),
        **_named(element),
        extra=element.rest(),
    )


def _trait(element: Element) -> Trait:
    text = "\n".join(element.texts("description"))
    costs = {kind: price for kind, price in _costs(element).items() if price}
    return Trait(text=text, costs=costs, **_limited(element), extra=element.rest())


def _trait_links(owner: Element) -> tuple[TraitLink, ...]:
    return tuple(
        TraitLink(
            target=e.text("targetId"), primary=e.flag("primary"), **_limited(e), extra=e.rest()
        )
        for e in owner.items("categoryLinks")
    )


def _association(element: Element) -> Association:
    return Association(
        id=element.text("id"),
        name=element.text("name"),
        scope=element.text("scope", "parent"),
        of=element.text("childId", "any"),
        deep=element.flag("includeChildSelections"),
        min=element.number("min"),
        max=element.number("max", -1),
        conditions=read_conditions(element),
        joins=element.text("action") == "group",
        label=element.text("label"),
        default=element.text("defaultSelectionEntryId"),
        target=element.text("targetId"),
        hidden=element.flag("hidden"),
        modifiers=read_modifiers(element),
        extra=element.rest(),
    )


def _entry(element: Element) -> Entry:
    stated_kind = element.text("type", "upgrade")
    kind = _ENTRY_KINDS.get(element.tag) or element.text("subType") or stated_kind
    return Entry(
        kind=kind,
        entries=tuple(map(_entry, element.items(*_ENTRIES))),
        traits=_trait_links(element),
        collective=element.flag("collective"),
        exported=element.flag("import", True),
        default=element.text("defaultSelectionEntryId"),
        default_amount=tuple(map(int, re.findall(r"\d{1,4}", element.text("defaultAmount")))),
        step=max(int(element.number("step", 1)), 1),
        associations=tuple(map(_association, element.items("associations", "associationLinks"))),
        flatten=element.flag("flatten"),
        collapsible=element.flag("collapsible"),
        **_choice(element),
        extra=element.rest(),
    )


def _detachment(element: Element) -> Detachment:
    return Detachment(
        slots=_trait_links(element),
        detachments=_detachments(element),
        **_choice(element),
        extra=element.rest(),
    )


def _detachments(owner: Element) -> tuple[Detachment, ...]:
    return tuple(map(_detachment, owner.items("forceEntries", "forceEntryLinks")))
