"""Limits, modifiers and conditions in plain words, without a list to measure them against."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rules.catalogue.data import STAT_FIELD, Named
from rules.catalogue.effects import Reach
from rules.catalogue.logic import COUNTS, LIMIT_FIELD, Condition, Limit, Modifier, Query, Repeat
from rules.numbers import pretty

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
    "modulo": "{field} becomes its remainder after division by {value}",
    "power": "{field} is raised to the power of {value}",
    "exponent": "{field} is multiplied, at each repeat, by {value}",
    "triangular": "{field} goes up by {value}, and by {value} more at each repeat",
    "cumulative-add": "{field} goes up by {value}",
    "cumulative-multiply": "{field} is multiplied again by {value}",
    "cumulative-power": "{field} is raised again to the power of {value}",
    "replace": "{field} has {value} in place of “{arg}”",
}
_TRAIT_CHANGES = {
    "add": "gains the trait",
    "remove": "loses the trait",
    "set-primary": "moves to the slot",
    "unset-primary": "leaves the slot",
}
_FIELDS = {
    "name": "name",
    "annotation": "note",
    "description": "text",
    "page": "page number",
    "readme": "author's note",
    "defaultAmount": "starting number",
}
# Entries have these as well as stat lines do.
_ON_ANYTHING = ("name", "annotation", "hidden")
_MESSAGES = {"error": "is illegal", "warning": "has a warning", "info": "has a note"}


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _singular(things: str) -> str:
    first, *rest = things.split(" ")
    return " ".join([first.removesuffix("s"), *rest]).replace("or units", "or unit")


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
        field = field.removeprefix(LIMIT_FIELD)
        return "points" if field == self._points_id else self._name(field)

    def _measure(self, query: Query) -> str:
        """Its value with what that is in: "25% of the points limit", "100 points", "3"."""
        value = pretty(query.value)
        if query.field in COUNTS:
            return f"{value}%" if query.percent else value
        currency = self._currency(query.field)
        if not query.percent:
            return f"{value} {currency}"
        base = "limit" if query.field.startswith(LIMIT_FIELD) else "spent"
        return f"{value}% of the {currency} {base}"

    def _limit(self, limit: Limit) -> str:
        place = self._place(limit.scope)
        bound = _BOUNDS.get(limit.type, f"“{limit.type}”")
        if limit.value < 0 and not limit.negative:
            return f"no {'minimum' if limit.type == 'min' else 'maximum'} in {place}"
        if limit.field.startswith(LIMIT_FIELD) and not limit.percent:
            return f"needs a limit of {bound.lower()} {self._measure(limit)}"
        place = "its attached unit" if limit.attached else place
        if limit.field == "associations":
            return f"{bound} {self._amount(limit)} attached to {place}"
        if limit.of:
            return f"{bound} {self._amount(limit)} in {place}"
        noun = " detachments" if limit.field == "forces" else ""
        noun = noun.removesuffix("s") if limit.value == 1 else noun
        return f"{bound} {self._measure(limit)}{noun} in {place}"

    def _counted(self, query: Condition | Repeat | Limit) -> str:
        if isinstance(query, Condition) and query.where:
            tests = " and ".join(map(self.condition, query.where))
            return f"{KINDS.get(query.of or 'any') or self._name(query.of)} for which {tests}"
        if query.field == "forces":
            return "detachments" if query.of in ("", "any") else self._name(query.of)
        return KINDS.get(query.of or "any") or self._name(query.of)

    def _amount(self, query: Condition | Repeat | Limit) -> str:
        """So many of something: "2 × Flamer", "5 models", "100 points of Core"."""
        counted, measure = self._counted(query), self._measure(query)
        if query.percent or query.field not in COUNTS:
            return measure if counted == KINDS["any"] else f"{measure} of {counted}"
        if (query.of or "any") not in KINDS:
            return f"{measure} × {counted}"
        return f"{measure} {_singular(counted) if query.value == 1 else counted}"

    def condition(self, condition: Condition) -> str:
        """A clause to follow "if"."""
        kind, members = condition.type, condition.conditions
        if simple := self._simple(condition):
            return " ".join(simple)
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
        """Neighbours that start alike say that once: "the army has A, B or C"."""
        members = list(members)
        halves = [
            self._simple(member) or ("", self._bracketed(member, word, alone=not members[1:]))
            for member in members
        ]
        clauses = []
        for start, run in groupby(halves, key=lambda half: half[0]):
            *ends, last = (end for _, end in run)
            if not start:
                clauses += [*ends, last]
            else:
                clauses.append(
                    f"{start} {', '.join(ends)} {word} {last}" if ends else f"{start} {last}"
                )
        return f" {word} ".join(clauses)

    def _bracketed(self, member: Condition, word: str, alone: bool) -> str:
        clause = self.condition(member)
        return (
            f"({clause})" if member.conditions[1:] and member.type != word and not alone else clause
        )

    def _simple(self, condition: Condition) -> tuple[str, str] | None:
        """The two halves of a clause with no number in it: "the army has", "no Psyker"."""
        place = self._place(condition.scope)
        if condition.type in ("instanceOf", "notInstanceOf"):
            denial = "" if condition.type == "instanceOf" else "not "
            name = self._name(condition.of)
            if condition.of in KINDS:
                name = (
                    f"{'an' if condition.of == 'upgrade' else 'a'} {_singular(KINDS[condition.of])}"
                )
            if condition.scope == "ancestor":
                return "it is", f"{denial}part of {name}"
            return f"{place} is", denial + name
        counts = condition.field in COUNTS and not condition.percent
        if counts and not condition.conditions:
            test = COMPARISONS.get(condition.type), condition.value
            has = f"{place} {'is attached to' if condition.field == 'associations' else 'has'}"
            if test in (("less than", 1), ("at most", 0), ("exactly", 0)):
                return has, f"no {self._counted(condition)}"
            if test in (("at least", 1), ("more than", 0), ("other than", 0)):
                return has, self._counted(condition)
        return None

    def _comparison(self, condition: Condition) -> str:
        words = COMPARISONS[condition.type]
        if condition.field.startswith(LIMIT_FIELD) and not condition.percent:
            return f"the limit is {words} {self._measure(condition)}"
        return f"{self._place(condition.scope)} has {words} {self._amount(condition)}"

    def _operand(self, condition: Condition) -> str:
        members = list(map(self._operand, condition.conditions))
        if condition.type in _SUMS:
            return f"({f' {_SUMS[condition.type]} '.join(members)})"
        if condition.type in ("min", "max"):
            return f"the {'least' if condition.type == 'min' else 'most'} of {', '.join(members)}"
        counts = condition.field in COUNTS
        what = "number" if counts else self._currency(condition.field)
        return f"the {what} of {self._counted(condition)} in {self._place(condition.scope)}"

    def repeat(self, repeat: Repeat) -> str:
        """A clause to follow a change: "for every 5 models in its unit"."""
        times = "" if repeat.repeats == 1 else f"{pretty(repeat.repeats)} times "
        rounding = ", rounded up" if repeat.round_up else ""
        if repeat.field.startswith(LIMIT_FIELD) and not repeat.percent:
            return f"{times}for every {self._measure(repeat)} of the limit{rounding}"
        amount = self._amount(repeat).removeprefix("1 × ").removeprefix("1 ")
        return f"{times}for every {amount} in {self._place(repeat.scope)}{rounding}"

    def _modifier(self, modifier: Modifier, owner: Named) -> str:
        if modifier.type == "group":
            members = (
                f"({self._modifier(m, owner)})"
                if m.modifiers and m.conditions
                else self._modifier(m, owner)
                for m in modifier.modifiers
            )
            clause = "; ".join(members) or "nothing changes"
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
        field, value, who = modifier.field, modifier.value, self._affected(modifier)
        if modifier.type == "group":
            return "several changes are made"
        if field == "hidden":
            return f"{who} is {'hidden' if value.lower() == 'true' else 'shown'}"
        if field == "category":
            change = _TRAIT_CHANGES.get(modifier.type, "has a change to the trait")
            return f"{who} {change} {self._name(value)}"
        if field in _MESSAGES:
            return f"the list {_MESSAGES[field]} (“{value}”)"
        if field == "add-info":
            return f"{who} gains the rule {self._name(value)}"
        if field == "defaultSelectionEntryId":
            return f"its default becomes {self._name(value)}"
        limit = next((x for x in getattr(owner, "limits", ()) if x.id == field), None)
        name = self._bound(limit) if limit else self._field(field)
        if limit and modifier.type == "set" and value.strip() == "-1" and not limit.negative:
            return f"{who} has no {name}"
        if name:
            subject = f"its {name}" if who == "it" else f"the {name} of {who}"
        else:
            subject = "one of its limits" if who == "it" else f"a limit of {who}"
        pattern = _CHANGES.get(modifier.type, "{field} changes ({type} {value})")
        is_number = value.strip().lstrip("-").replace(".", "", 1).isdecimal()
        if not value and modifier.type in ("set", "replace"):
            pattern = "{field} loses “{arg}”" if modifier.arg else "{field} becomes empty"
        elif modifier.type == "replace" and not modifier.arg:
            pattern = "{field}, if empty, becomes {value}"
        return pattern.format(
            field=subject,
            value=value if is_number else f"“{value}”",
            arg=modifier.arg,
            type=modifier.type,
        )

    def _bound(self, limit: Limit) -> str:
        """What a limit is called, apart from its value: "maximum of points in the army"."""
        end = {"min": "minimum", "max": "maximum"}.get(limit.type, "number")
        if limit.percent:
            end += " percentage"
        if limit.field not in COUNTS:
            end += f" of {self._currency(limit.field)}"
        return end if limit.scope == "self" else f"{end} in {self._place(limit.scope)}"

    def _field(self, field: str) -> str:
        if field == self._points_id:
            return "price"
        if field.startswith(STAT_FIELD):
            return field.removeprefix(STAT_FIELD)
        return _FIELDS.get(field) or self._name_of(field).strip()

    def reach(self, modifier: Modifier) -> str:
        """To follow a change that is not to its owner: ", on each model in its unit"."""
        who = self._affected(modifier)
        return "" if who == "it" else f", on {who}"

    def _affected(self, modifier: Modifier) -> str:
        """What it changes something of, in the singular: "it", "each model in its unit"."""
        reach, who = Reach.parse(modifier.affects), self._place(modifier.scope or "self")
        only = reach.only or "any"
        thing = _singular(KINDS[only]) if only in KINDS else self._name(only)
        if reach.entries or reach.detachments:
            who = f"each {thing if reach.entries or reach.only else 'detachment'} in {who}"
        elif reach.only:
            who = f"{who} (if that is {thing})"
        if reach.attached or reach.partners:
            who += ", and in what is attached to that"
        if reach.profiles is None or (not reach.profiles and modifier.field not in _ON_ANYTHING):
            return who
        line = f"{reach.profiles or 'stat'} line"
        return f"its {line}" if who == "it" else f"the {line} of {who}"
