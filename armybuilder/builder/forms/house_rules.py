"""Lines at the player's own price, and waivers."""

from typing import Any

from django import forms

from armybuilder.builder.forms.base import EditForm
from armybuilder.common.forms import ref_field
from armybuilder.common.number_fields import NumberField
from armybuilder.lists.store import Saved
from armybuilder.presenters.status import waiver_id
from rules.army.model import MAX_NAME_LENGTH, OwnLine
from rules.editing import edits
from rules.editing.edits import Edit
from rules.errors import InputError


class AddLine(EditForm):
    name = forms.CharField(label="name", max_length=MAX_NAME_LENGTH)
    points = NumberField(label="price")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.AddLine(OwnLine(**data))


class RemoveLine(EditForm):
    name = forms.CharField(label="name", max_length=MAX_NAME_LENGTH)
    # From the button's address, and not typed.
    points = forms.DecimalField(label="price", max_digits=18)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.RemoveLine(OwnLine(**data))


class Waive(EditForm):
    problem = ref_field("problem")
    note = forms.CharField(label="note", required=False, max_length=MAX_NAME_LENGTH)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        found = next((p for p in saved.report.open_errors if p.key == data["problem"]), None)
        if found is None:
            raise InputError("The list no longer has that problem, or it is waived already.")
        return edits.Waive(saved.report.waiver_for(found, data["note"]))


class Withdraw(EditForm):
    waiver = ref_field("waiver")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        found = next((w for w in saved.army.waivers if waiver_id(w) == data["waiver"]), None)
        if found is None:
            raise InputError("That waiver is no longer in the list.")
        return edits.Withdraw(found)
