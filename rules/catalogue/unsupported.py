"""Finds what the engine cannot read, so that it is reported and never skipped in silence."""

import re
from collections.abc import Callable, Iterator

from rules.catalogue.data import Entry, Limited
from rules.catalogue.effects import STEP
from rules.catalogue.logic import Condition, Limit, Modifier, Query, Record

LIMIT_TYPES = frozenset(["min", "max", "exactly"])
COMPARISONS = frozenset(
    ["atLeast", "atMost", "greaterThan", "lessThan", "equalTo", "notEqualTo", "always", "never"]
)
ARITHMETIC_GROUPS = frozenset(["add", "subtract", "multiply", "divide", "modulo", "power"])
_CONDITIONS = (
    COMPARISONS
    | ARITHMETIC_GROUPS
    | {"instanceOf", "notInstanceOf", "before", "and", "or", "not", "count", "min", "max"}
    | {"greater", "greaterOrEqual", "less", "lessOrEqual", "equal", "notEqual"}
)
_KINDS = frozenset(["unit", "model", "upgrade", "mount", "crew", "unit-group", "group", "link"])
# Editors' notes and display hints, which cannot change a cost or a verdict.
_HARMLESS = frozenset(
    ["id", "name", "childName", "sortIndex", "automatic", "hidden", "<comment>", "<readme>"]
)
_DISPLAY_FIELDS = frozenset(["name", "annotation", "description", "page", "readme", "add-info"])
_SCOPES = _KINDS - {"group", "link"} | {"self", "parent", "force", "roster", "ancestor"}
_SCOPES |= {"root-entry", "model-or-unit", "primary-catalogue", "primary-category"}


def unsupported_parts(owner: Limited) -> Iterator[str]:
    """A phrase for each unreadable thing on `owner` that could affect cost or legality."""
    if isinstance(owner, Entry) and owner.kind not in _KINDS:
        yield f"an entry of type “{owner.kind}”"
    yield from (f"an element {key}" for key in _elements(owner))
    if isinstance(owner, Entry) and any(link.limits for link in owner.traits):
        yield "a limit on an entry's category link"
    for association in owner.associations if isinstance(owner, Entry) else ():
        yield from (f"an association with {key}" for key in _elements(association))
        for condition in association.conditions:
            yield from _in_condition(condition)
    for limit in owner.limits:
        yield from _in_limit(limit)
    for modifier in owner.modifiers:
        yield from _in_modifier(modifier)


def _elements(record: Record) -> Iterator[str]:
    return (key for key in record.extra if key.startswith("<") and key not in _HARMLESS)


def strange_scopes(owner: Limited, is_id: Callable[[str], object]) -> Iterator[str]:
    """A phrase for each scope that is a word we do not know, rather than an id that dangles."""
    for scope in dict.fromkeys(part.scope for part in _scoped((*owner.limits, *owner.modifiers))):
        known = scope.removesuffix("-self") in _SCOPES
        if not known and re.fullmatch(r"\D*[g-zG-Z]\D*", scope) and not is_id(scope):
            yield f"a scope “{scope}”"


def _scoped(parts: tuple[Query | Modifier, ...]) -> Iterator[Query | Modifier]:
    for part in parts:
        if isinstance(part, Modifier) and _only_displays(part):
            continue
        yield part
        if isinstance(part, Modifier):
            yield from _scoped((*part.conditions, *part.repeats, *part.modifiers))
        elif isinstance(part, Condition):
            yield from _scoped((*part.conditions, *part.where))


def _only_displays(modifier: Modifier) -> bool:
    return modifier.field in _DISPLAY_FIELDS or "profiles" in modifier.affects.split(".")


def _extras(record: Record, what: str) -> Iterator[str]:
    return (f"{what} with “{key}”" for key in record.extra if key not in _HARMLESS)


def _in_limit(limit: Limit) -> Iterator[str]:
    if limit.type not in LIMIT_TYPES:
        yield f"a limit of type “{limit.type}”"
    yield from _extras(limit, "a limit")


def _in_modifier(modifier: Modifier) -> Iterator[str]:
    if _only_displays(modifier):
        return
    if modifier.type != "group" and modifier.type not in STEP:
        yield f"a modifier of type “{modifier.type}”"
    yield from _extras(modifier, "a modifier")
    for repeat in modifier.repeats:
        yield from _extras(repeat, "a repeat")
    for condition in modifier.conditions:
        yield from _in_condition(condition)
    for member in modifier.modifiers:
        yield from _in_modifier(member)


def _in_condition(condition: Condition) -> Iterator[str]:
    if condition.type not in _CONDITIONS:
        yield f"a condition of type “{condition.type}”"
    yield from _extras(condition, "a condition")
    for member in (*condition.conditions, *condition.where):
        yield from _in_condition(member)
