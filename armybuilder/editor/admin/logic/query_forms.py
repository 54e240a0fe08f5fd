"""The forms for what counts something in a list: limits, conditions and repeats."""

from typing import Any

from msgspec.structs import replace

from armybuilder.editor.admin.fields import NumberField, TextField
from armybuilder.editor.admin.logic.part_form import PartForm, select, switch
from rules.catalogue.logic import Limit

_BOUNDS = [("max", "At most"), ("min", "At least"), ("exactly", "Exactly")]
_COMPARISONS = [
    ("atLeast", "Has at least"),
    ("atMost", "Has at most"),
    ("greaterThan", "Has more than"),
    ("lessThan", "Has less than"),
    ("equalTo", "Has exactly"),
    ("notEqualTo", "Has any number but"),
]
_IDENTITIES = [("instanceOf", "Is"), ("notInstanceOf", "Is not")]
_CONSTANTS = [("before", "Comes earlier in the list"), ("always", "Always"), ("never", "Never")]
JOINS = {
    "or": "Any of these",
    "and": "All of these",
    "not": "Not all of these",
    "count": "Some number of these",
}
SUMS = {
    "add": "The sum of these",
    "subtract": "The first minus the rest",
    "multiply": "The product of these",
    "divide": "The first divided by the rest",
    "modulo": "The remainder of dividing these",
    "power": "The first to the power of the rest",
    "min": "The least of these",
    "max": "The greatest of these",
    "greater": "Each is more than the next",
    "greaterOrEqual": "Each is at least the next",
    "less": "Each is less than the next",
    "lessOrEqual": "Each is at most the next",
    "equal": "These are equal",
    "notEqual": "Each differs from the next",
}

_ABOVE_OPTIONS = ("model", "unit", "model-or-unit", "upgrade")
_AROUND_ENTRIES = ("root-entry", "primary-category")
_ALWAYS_THERE = ("force", "ancestor", "roster", "primary-catalogue")


class QueryForm(PartForm):
    scope = select("Where")
    value = NumberField(label="Amount")
    field = select("Measured in")
    percent = switch("The amount is a percentage")
    deep = switch("Look inside units and options too")
    child_forces = switch("Look in nested detachments too")
    shared = switch("Count a shared entry however it was reached")

    def load(self) -> None:
        self.fields["value"].required = True
        self.offer("scope", self.choices.places())
        self.offer("field", self.choices.measures())
        if "of" in self.fields:
            self.offer("of", self.choices.countable())

    def store(self) -> Any:
        part = super().store()
        if "scope" in self.changed_data:
            part = self._with_fitting_depth(part)
        asks_what = self.cleaned_data.get("type") in dict(_IDENTITIES)
        if "of" in self.fields and not asks_what and self.changed("of", "type"):
            part = self._with_fitting_measure(part)
        return part

    def _with_fitting_depth(self, part: Any) -> Any:
        """Whoever chooses "the army" means all of it, unless they say otherwise."""
        depth = {
            "deep": part.deep or part.scope != "parent",
            "child_forces": part.scope == "roster",
        }
        return replace(part, **{k: v for k, v in depth.items() if k not in self.changed_data})

    def _with_fitting_measure(self, part: Any) -> Any:
        """A detachment is no pick, so counting picks of it would always give 0."""
        detachments = dict(self.choices.detachments + self.choices.factions)
        if part.of not in detachments:
            was_fitted = self.part.of in detachments and part.field == self.part.field == "forces"
            return replace(part, field="selections") if was_fitted and part.of != "any" else part
        if part.field != "selections":
            return part
        if part.scope not in ("roster", "force", "parent", "self"):
            self.add_error("scope", "Detachments are counted in the army or in a detachment.")
        return replace(part, field="forces")


class LimitForm(QueryForm):
    type = select("Limit")
    message = TextField(
        label="Message when it is broken",
        required=False,
        help_text="Leave it empty for the usual wording.",
    )
    automatic = switch("The builder adjusts the number by itself")

    field_order = ["type", "value", "field", "scope", "percent"]
    rare = ("deep", "child_forces", "shared", "automatic", "message")

    def load(self) -> None:
        super().load()
        self.offer("type", [], _BOUNDS)
        self.fields["value"].help_text = "-1 is no limit, until a modifier sets one."
        self.fields["scope"].help_text = "“Itself” limits all that is inside it."

    def store(self) -> Any:
        limit = super().store()
        if self.changed("value", "percent") and not limit.negative:
            if limit.value < 0 and limit.value != -1:
                self.add_error("value", "Enter 0 or more, or -1 for no limit.")
            elif limit.percent and limit.value > 100:
                self.add_error("value", "A percentage cannot be above 100.")
        if self.changed("type", "scope", "field"):
            self._refuse_what_cannot_hold(limit)
        return limit

    def _refuse_what_cannot_hold(self, limit: Limit) -> None:
        kind, row = self.owner.kind, self.owner.row
        missing: tuple[str, ...] = ()
        if kind in ("detachment", "slot"):
            missing = (*_ABOVE_OPTIONS, *_AROUND_ENTRIES)
        elif kind == "entry" and not (row.parent_id or row.shared):
            missing = _ABOVE_OPTIONS
        if limit.scope in missing:
            self.add_error("scope", "It is never inside one, so the limit would never apply.")
        elif kind == "trait" and limit.type != "max" and limit.scope not in _ALWAYS_THERE:
            self.add_error(
                "scope",
                "A list without the trait would escape this minimum. "
                "Choose “Its detachment” or “The army”.",
            )
        if kind == "entry" and limit.field == "forces" and not limit.of:
            self.add_error("field", "It is no detachment. Choose “Number taken”.")


class ConditionForm(QueryForm):
    type = select("Test")
    of = select("What is counted")

    field_order = ["scope", "type", "value", "field", "of"]
    rare = ("percent", "deep", "child_forces", "shared")
    shown_for = {
        **dict.fromkeys(("value", "field", *rare), "type count"),
        **dict.fromkeys(("scope", "of"), "type count identity"),
    }

    def load(self) -> None:
        super().load()
        groups = [("How many", _COMPARISONS), ("What it is", _IDENTITIES), ("Other", _CONSTANTS)]
        self.offer("type", groups)
        sorts = dict.fromkeys((self.part.type, *dict(_COMPARISONS)), "count")
        sorts |= {key: "identity" for key, _ in _IDENTITIES}
        if not self.part.where:
            sorts |= {key: "constant" for key, _ in _CONSTANTS}
        self.sort("type", sorts)
        if self.data.get("type") in dict(_CONSTANTS):
            self.fields["of"].required = False

    def store(self) -> Any:
        condition = super().store()
        if condition.type not in dict(_IDENTITIES) or not self.changed("type", "of", "scope"):
            return condition
        # The army is nothing in particular, so these could never hold.
        if condition.scope == "roster" and condition.of in dict(self.choices.factions):
            return replace(condition, scope="primary-catalogue")
        if condition.scope == "roster":
            self.add_error("type", "To ask what is in the army, choose “Has at least”.")
        return condition


class RepeatForm(QueryForm):
    of = select("What is counted")
    repeats = NumberField(least=0, label="Times", help_text="How often it applies for each.")
    round_up = switch("A part of that amount counts as a whole one")

    field_order = ["value", "field", "scope", "repeats", "of", "round_up"]
    rare = ConditionForm.rare

    def load(self) -> None:
        super().load()
        self.fields["value"].label = "For every"
        self.fields["repeats"].required = True

    def store(self) -> Any:
        if self.changed("value") and self.cleaned_data["value"] <= 0:
            self.add_error("value", "Enter a number above 0.")
        return super().store()


class GroupForm(PartForm):
    """A group of conditions."""

    type = select("It holds with")
    min = NumberField(least=0, label="At least")
    max = NumberField(least=-1, label="At most")

    shown_for = dict.fromkeys(("min", "max"), "type count")

    def load(self) -> None:
        self.offer(
            "type", [("Arithmetic on what they count", list(SUMS.items()))], [*JOINS.items()]
        )
        self.sort("type", {"count": "count"})

    def store(self) -> Any:
        group = super().store()
        most = -1 if group.max is None else group.max
        if self.changed("min", "max") and 0 <= most < (group.min or 0):
            self.add_error("max", "This is less than the minimum.")
        return group
