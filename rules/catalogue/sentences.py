"""Limits, modifiers and conditions in plain words, without a list to measure them against."""

from collections.abc import Callable, Iterable

from rules.catalogue.data import Named
from rules.catalogue.effects import Reach
from rules.catalogue.logic import Condition, Limit, Modifier, Query, Repeat
from rules.numbers import pretty

_OF_LIMIT = "limit::"
_GONE = "something that does not exist"
SCOPES = {
    "self": "it",
    "parent": "its parent",
    "root-entry": "its unit",
    "force": "its detachment",
    "roster": "the army",
    "ancestor": "anything above it",
    "primary-catalogue": "its faction",
    "primary-category": "its slot",
    "unit": "its unit",
    "model": "its model",
    "model-or-unit": "its model or unit",
    "upgrade": "the upgrade above it",
    "mount": "its mount",
    "crew": "its crew",
    "unit-group": "its group of units",
}
KINDS = {
    "any": "choices",
    "unit": "units",
    "model": "models",
    "upgrade": "upgrades",
    "mount": "mounts",
    "crew": "crew",
    "unit-group": "groups of units",
    "model-or-unit": "models or units",
}
COMPARISONS = {
    "atLeast": "at least",
    "atMost": "at most",
    "greaterThan": "more than",
    "lessThan": "less than",
    "equalTo": "exactly",
    "notEqualTo": "other than",
    "greaterOrEqual": "at least",
    "lessOrEqual": "at most",
    "greater": "more than",
    "less": "less than",
    "equal": "exactly",
    "notEqual": "other than",
}
_BOUNDS = {"min": "At least", "max": "At most", "exactly": "Exactly"}
_SUMS = {
    "add": "plus",
    "subtract": "minus",
    "multiply": "times",
    "divide": "divided by",
    "modulo": "modulo",
    "power": "to the power of",
}
_CHANGES = {
    "set": "{field} becomes {value}",
    "increment": "{field} goes up by {value}",
    "decrement": "{field} goes down by {value}",
    "multiply": "{field} is multiplied by {value}",
    "divide": "{field} is divided by {value}",
    "floor": "{field} is at least {value}",
    "ceil": "{field} is at most {value}",
    "append": "{field} ends in {value}",
    "prepend": "{field} starts with {value}",
    "replace": "{field} has {value} in place of “{arg}”",
}
_TRAIT_CHANGES = {
    "add": "it gains the trait {}",
    "remove": "it loses the trait {}",
    "set-primary": "its slot becomes {}",
    "unset-primary": "it leaves the slot {}",
}
_TEXTS = {
    "name": "its name",
    "annotation": "the note after its name",
    "description": "its text",
    "page": "its page number",
}
_MESSAGES = {"error": "is illegal", "warning": "has a warning", "info": "has a note"}


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


class Sentences:
    def __init__(self, name_of: Callable[[str], str], points_id: str) -> None:
        """`name_of` gives the name of whatever has an id, or "" if nothing does."""
        self._name_of = name_of
        self._points_id = points_id

    def of(self, owner: Named) -> list[str]:
        """Its limits, and then its modifiers."""
        limits = map(self.limit, getattr(owner, "limits", ()))
        return [*limits, *(self.modifier(modifier, owner) for modifier in owner.modifiers)]

    def limit(self, limit: Limit) -> str:
        return _sentence(self._limit(limit))

    def modifier(self, modifier: Modifier, owner: Named) -> str:
        return _sentence(self._modifier(modifier, owner))

    def _name(self, some_id: str) -> str:
        return self._name_of(some_id).strip() or _GONE

    def _place(self, scope: str) -> str:
        return SCOPES.get(scope.removesuffix("-self")) or self._name(scope)

    def _currency(self, field: str) -> str:
        field = field.removeprefix(_OF_LIMIT)
        return "points" if field == self._points_id else self._name(field)

    def _measure(self, query: Query) -> str:
        """Its value with what that is in: "25% of the points limit", "100 points", "3"."""
        value = pretty(query.value)
        if query.field in ("selections", "forces"):
            return f"{value}%" if query.percent else value
        currency = self._currency(query.field)
        if not query.percent:
            return f"{value} {currency}"
        base = "limit" if query.field.startswith(_OF_LIMIT) else "spent"
        return f"{value}% of the {currency} {base}"

    def _limit(self, limit: Limit) -> str:
        place = self._place(limit.scope)
        bound = _BOUNDS.get(limit.type, f"“{limit.type}”")
        if limit.value < 0 and not limit.negative:
            return f"no {'minimum' if limit.type == 'min' else 'maximum'} in {place}"
        if limit.field.startswith(_OF_LIMIT) and not limit.percent:
            return f"needs a limit of {bound.lower()} {self._measure(limit)}"
        noun = " detachments" if limit.field == "forces" else ""
        return f"{bound} {self._measure(limit)}{noun} in {place}"

    def _counted(self, query: Condition | Repeat) -> str:
        if isinstance(query, Condition) and query.where:
            tests = " and ".join(map(self.condition, query.where))
            return f"{KINDS.get(query.of or 'any') or self._name(query.of)} for which {tests}"
        if query.field == "forces":
            return "detachments" if query.of in ("", "any") else self._name(query.of)
        return KINDS.get(query.of or "any") or self._name(query.of)

    def _amount(self, query: Condition | Repeat) -> str:
        """So many of something: "2 × Flamer", "5 models", "100 points of Core"."""
        counted, measure = self._counted(query), self._measure(query)
        if query.percent or query.field not in ("selections", "forces"):
            return measure if counted == KINDS["any"] else f"{measure} of {counted}"
        if (query.of or "any") not in KINDS:
            return f"{measure} × {counted}"
        first, *rest = counted.split(" ")
        return " ".join([measure, first.removesuffix("s") if query.value == 1 else first, *rest])

    def condition(self, condition: Condition) -> str:
        """A clause to follow "if"."""
        kind, members = condition.type, condition.conditions
        if kind in ("instanceOf", "notInstanceOf"):
            return self._instance(condition)
        if kind in COMPARISONS and members:
            return f" is {COMPARISONS[kind]} ".join(map(self._operand, members))
        if kind in COMPARISONS:
            return self._comparison(condition)
        if kind in ("and", "or"):
            return self._joined(members, kind) or "always"
        if kind == "not":
            return f"it is not so that {self._joined(members, 'and')}"
        if kind == "count":
            most = len(members) if condition.max is None or condition.max < 0 else condition.max
            span = f"{pretty(condition.min or 0)} to {pretty(most)}"
            return f"{span} of these hold: {'; '.join(map(self.condition, members))}"
        if kind == "before":
            return "it comes earlier in the list"
        if condition.where:
            return f"{self._place(condition.scope)} has {self._counted(condition)}"
        return kind if kind in ("always", "never") else f"{self._operand(condition)} is not 0"

    def _joined(self, members: Iterable[Condition], word: str) -> str:
        members = list(members)
        clauses = (
            f"({self.condition(member)})"
            if members[1:] and member.conditions[1:] and member.type != word
            else self.condition(member)
            for member in members
        )
        return f" {word} ".join(clauses)

    def _instance(self, condition: Condition) -> str:
        verb = "is" if condition.type == "instanceOf" else "is not"
        name = f"a {condition.of}" if condition.of in KINDS else self._name(condition.of)
        if condition.scope == "ancestor":
            return f"it {verb} part of {name}"
        return f"{self._place(condition.scope)} {verb} {name}"

    def _comparison(self, condition: Condition) -> str:
        words, place = COMPARISONS[condition.type], self._place(condition.scope)
        if condition.field.startswith(_OF_LIMIT) and not condition.percent:
            return f"the limit is {words} {self._measure(condition)}"
        if condition.field in ("selections", "forces") and not condition.percent:
            if (words, condition.value) in (("less than", 1), ("at most", 0), ("exactly", 0)):
                return f"{place} has no {self._counted(condition)}"
            if (words, condition.value) in (("at least", 1), ("more than", 0), ("other than", 0)):
                return f"{place} has {self._counted(condition)}"
        return f"{place} has {words} {self._amount(condition)}"

    def _operand(self, condition: Condition) -> str:
        members = list(map(self._operand, condition.conditions))
        if condition.type in _SUMS:
            return f"({f' {_SUMS[condition.type]} '.join(members)})"
        if condition.type in ("min", "max"):
            return f"the {'least' if condition.type == 'min' else 'most'} of {', '.join(members)}"
        counts = condition.field in ("selections", "forces")
        what = "number" if counts else self._currency(condition.field)
        return f"the {what} of {self._counted(condition)} in {self._place(condition.scope)}"

    def repeat(self, repeat: Repeat) -> str:
        """A clause to follow a change: "for every 5 models in its unit"."""
        times = "" if repeat.repeats == 1 else f"{pretty(repeat.repeats)} times "
        rounding = ", rounded up" if repeat.round_up else ""
        if repeat.field.startswith(_OF_LIMIT) and not repeat.percent:
            return f"{times}for every {self._measure(repeat)} of the limit{rounding}"
        amount = self._amount(repeat).removeprefix("1 × ").removeprefix("1 ")
        return f"{times}for every {amount} in {self._place(repeat.scope)}{rounding}"

    def _modifier(self, modifier: Modifier, owner: Named) -> str:
        if modifier.type == "group":
            clause = "; ".join(self._modifier(m, owner) for m in modifier.modifiers) or "nothing"
        else:
            clause = self.effect(modifier, owner)
        if modifier.repeats:
            clause += f" {' and '.join(map(self.repeat, modifier.repeats))}"
        if not modifier.conditions:
            return clause
        tests = self._joined(modifier.conditions, "and")
        return f"if {tests}: {clause}" if modifier.type == "group" else f"{clause} if {tests}"

    def effect(self, modifier: Modifier, owner: Named) -> str:
        """What it changes, without its conditions."""
        return self._change(modifier, owner) + self.reach(modifier)

    def _change(self, modifier: Modifier, owner: Named) -> str:
        field, value = modifier.field, modifier.value
        if modifier.type == "group":
            return "several changes are made"
        if field == "hidden":
            return "it is hidden" if value.lower() == "true" else "it is shown"
        if field == "category":
            return _TRAIT_CHANGES.get(modifier.type, "its trait {} changes").format(
                self._name(value)
            )
        if field in _MESSAGES:
            return f"the list {_MESSAGES[field]} (“{value}”)"
        if field == "defaultSelectionEntryId":
            return f"its default becomes {self._name(value)}"
        limit = next((x for x in getattr(owner, "limits", ()) if x.id == field), None)
        if limit:
            end = {"min": "minimum", "max": "maximum"}.get(limit.type, "number")
            subject = f"its {end} in {self._place(limit.scope)}"
            if modifier.type == "set" and value.strip() == "-1" and not limit.negative:
                return f"it has no {end} in {self._place(limit.scope)}"
        elif field == self._points_id:
            subject = "its price"
        elif field == "defaultAmount":
            subject = "its starting number"
        else:
            name = self._name_of(field).strip()
            subject = _TEXTS.get(field) or (f"its {name}" if name else "one of its limits")
        pattern = _CHANGES.get(modifier.type, "{field} changes ({type} {value})")
        is_number = value.strip().lstrip("-").replace(".", "", 1).isdecimal()
        return pattern.format(
            field=subject,
            value=value if is_number else f"“{value}”",
            arg=modifier.arg,
            type=modifier.type,
        )

    def reach(self, modifier: Modifier) -> str:
        if not (modifier.affects or modifier.scope):
            return ""
        reach, place = Reach.parse(modifier.affects), self._place(modifier.scope or "self")
        things = KINDS.get(reach.only or "any") or self._name(reach.only)
        if reach.entries or reach.forces:
            place = f"{things if reach.entries else 'detachments'} in {place}"
        if reach.profiles is not None:
            place = f"the {reach.profiles or 'stat'} lines of {place}"
        return "" if place == "it" else f", on {place}"
