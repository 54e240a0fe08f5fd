"""Reads constraints, modifiers and conditions."""

from typing import Any

from rules.catalogue.logic import Condition, Limit, Modifier, Repeat
from rules.formats.battlescribe.element import Element


def _query(element: Element) -> dict[str, Any]:
    return {
        "field": element.text("field", "selections"),
        "scope": element.text("scope", "parent"),
        "value": element.number("value"),
        "percent": element.flag("percentValue"),
        "shared": element.flag("shared", True),
        "deep": element.flag("includeChildSelections"),
        "child_forces": element.flag("includeChildForces"),
        "attached": element.flag("traverseAssociationGroup"),
    }


def read_limits(owner: Element) -> tuple[Limit, ...]:
    return tuple(
        Limit(
            id=element.text("id"),
            type=element.text("type"),
            of=element.text("childId"),
            automatic=element.flag("automatic"),
            negative=element.flag("negative"),
            message=element.text("message"),
            **_query(element),
            extra=element.rest(),
        )
        for element in owner.items("constraints")
    )


def read_conditions(owner: Element) -> tuple[Condition, ...]:
    return tuple(
        map(_condition, owner.items("conditions", "conditionGroups", "localConditionGroups"))
    )


def _condition(element: Element) -> Condition:
    members = read_conditions(element)
    local = element.tag == "localConditionGroup"
    return Condition(
        type=element.text("type", "and"),
        of=element.text("childId", "any" if local else ""),
        conditions=() if local else members,
        where=(members or (Condition(type="always"),)) if local else (),
        repeats=element.number("repeats"),
        round_up=element.flag("roundUp"),
        min=element.optional_number("min"),
        max=element.optional_number("max"),
        from_owner=element.flag("queryFromSelf"),
        **_query(element),
        extra=element.rest(),
    )


def _repeat(element: Element) -> Repeat:
    return Repeat(
        of=element.text("childId"),
        repeats=element.number("repeats", 1),
        round_up=element.flag("roundUp"),
        **_query(element),
        extra=element.rest(),
    )


def read_modifiers(owner: Element) -> tuple[Modifier, ...]:
    return tuple(map(_modifier, owner.items("modifiers", "modifierGroups")))


def _modifier(element: Element) -> Modifier:
    kind, position = element.text("type"), element.optional_number("position")
    return Modifier(
        type="group" if element.tag == "modifierGroup" else kind,
        field=element.text("field"),
        value=element.text("value"),
        conditions=read_conditions(element),
        repeats=tuple(map(_repeat, element.items("repeats"))),
        modifiers=read_modifiers(element),
        scope=element.text("scope"),
        affects=element.text("affects"),
        arg=element.text("arg"),
        join=element.optional("join"),
        position=int(position or 0),
        every_position=position == 0,
        skip_if_present=element.text("skipIfPresent"),
        extra=element.rest(),
    )
