"""The edits of the list itself. Those that take a ref can also be about one part of it."""

from fractions import Fraction
from typing import Any

from django import forms

from armybuilder.builder.forms.base import EditForm
from armybuilder.common.forms import ref_field, switch_field
from armybuilder.common.number_fields import LimitField
from armybuilder.lists.store import Saved
from rules.army.model import MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from rules.catalogue.army_rules import ReserveRule
from rules.editing import edits
from rules.editing.edits import Edit
from rules.errors import InputError
from rules.numbers import pretty


class Rename(EditForm):
    ref = ref_field(required=False)
    name = forms.CharField(label="name", required=False, max_length=MAX_NAME_LENGTH)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Rename(data["ref"], " ".join(data["name"].split()))


class Annotate(EditForm):
    ref = ref_field(required=False)
    # Browsers count a line break as one character, and send it as two.
    notes = forms.CharField(label="note", required=False, max_length=2 * MAX_NOTES_LENGTH)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        notes = data["notes"].replace("\r\n", "\n")
        if len(notes) > MAX_NOTES_LENGTH:
            raise InputError(f"A note can have at most {pretty(MAX_NOTES_LENGTH)} characters.")
        return edits.Annotate(data["ref"], notes)


class SetLimit(EditForm):
    cost = ref_field("kind of cost", required=False)
    limit = LimitField()

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        tree = saved.tree
        cost_type = data["cost"] or tree.points_type
        is_points = cost_type == tree.points_type
        if not (is_points or cost_type in tree.cost_types):
            raise InputError(f"This game has no cost called “{cost_type[:60]}”.")
        return edits.SetLimit(cost_type, data["limit"], picks_size=is_points)


class SetTrigger(EditForm):
    name = ref_field("trigger")
    on = switch_field()

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        name, rules = data["name"], saved.game.rules_for(saved.army.faction)
        if all(t.name != name for r in rules if isinstance(r, ReserveRule) for t in r.triggers):
            raise InputError(f"This game has no trigger called “{name[:60]}”.")
        return edits.SetTrigger(name, (Fraction(data["on"]),))


class ReplaceFaction(EditForm):
    gone = ref_field("faction")
    faction = ref_field("faction")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.ReplaceFaction("", data["gone"], data["faction"])


class Confirm(EditForm):
    ref = ref_field(required=False)
    code = ref_field("kind of problem", required=False)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Confirm(**data)
