"""The edits of one detachment, unit or option."""

from typing import Any

from armybuilder.builder.forms.base import ChangeForm, EditForm
from armybuilder.builder.summaries import summary
from armybuilder.common.forms import ref_field, switch_field
from armybuilder.common.number_fields import WholeNumberField
from armybuilder.lists.store import Change, Saved
from rules.army.model import MAX_COUNT, ArmyDetachment
from rules.choices.homes import add_unit, homes_inside
from rules.choices.pairings import pairings
from rules.editing import edits
from rules.editing.applying import apply
from rules.editing.arranging import find
from rules.editing.edits import Edit
from rules.errors import InputError
from rules.numbers import pretty
from rules.tree.tree import Tree


def _count_field(label: str, lowest: int = 0) -> WholeNumberField:
    message = f"It must be a whole number from {pretty(lowest)} to {pretty(MAX_COUNT)}."
    errors = dict.fromkeys(["invalid", "min_value", "max_value"], message)
    return WholeNumberField(
        label=label, required=False, min_value=lowest, max_value=MAX_COUNT, error_messages=errors
    )


def _step_and_count(data: dict[str, Any], field: str) -> tuple[int, int | None]:
    if data["step"] is not None:
        return data["step"], None
    if data[field] is None:
        raise InputError(f"The {field} must be a whole number from 0 to {pretty(MAX_COUNT)}.")
    return 0, data[field]


class AddDetachment(EditForm):
    faction = ref_field("faction")
    entry = ref_field("detachment")
    parent = ref_field(required=False)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.AddDetachment(data["parent"], data["entry"], data["faction"])


class AddUnit(ChangeForm):
    parent = ref_field("detachment")
    entry = ref_field("unit")

    def change(self, saved: Saved) -> Change:
        edit = edits.AddUnit(self.cleaned_data["parent"], self.cleaned_data["entry"])
        parent = saved.tree.by_ref.get(edit.ref)
        if not (parent and homes_inside(parent)):
            added = apply(saved.army, saved.game, edit)
            return Change(added.army, edit.kind, summary(edit, saved, added), edit, added.ref)
        added = add_unit(saved.report, edit.ref, edit.key)
        tree = Tree(added.army, saved.game)
        unit = tree.by_ref[added.ref]
        words = f"Added {unit.name} to {tree.distinct_title(unit.detachment)}"
        return Change(added.army, edit.kind, words, edit, added.ref)


class SetOption(EditForm):
    ref = ref_field("unit")
    entry = ref_field("option")
    count = _count_field("count")
    step = _count_field("step", -MAX_COUNT)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.SetOption(data["ref"], data["entry"], *_step_and_count(data, "count"))


class SetSize(EditForm):
    ref = ref_field("unit")
    size = _count_field("size")
    step = _count_field("step", -MAX_COUNT)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.SetSize(data["ref"], *_step_and_count(data, "size"))


class SetCount(EditForm):
    ref = ref_field("option")
    count = _count_field("count")
    step = _count_field("step", -MAX_COUNT)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.SetCount(data["ref"], *_step_and_count(data, "count"))


class Split(EditForm):
    ref = ref_field("stack")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Split(**data)


class Remove(EditForm):
    ref = ref_field()

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Remove(**data)


class Duplicate(EditForm):
    ref = ref_field()

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Duplicate(**data)


class Reorder(EditForm):
    ref = ref_field()
    past = ref_field("neighbour")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Reorder(**data)


class Transfer(EditForm):
    ref = ref_field("unit")
    to = ref_field("detachment")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Transfer(**data)


class SetTrait(EditForm):
    ref = ref_field("detachment")
    trait = ref_field("trait", required=False)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        part, trait = find(saved.army, data["ref"]), data["trait"]
        book = saved.game.book(part.faction) if isinstance(part, ArmyDetachment) else None
        if trait and (book is None or trait not in book.faction.detachment_traits):
            raise InputError(f"{part.name} cannot take the trait “{trait[:60]}”.")
        return edits.SetTrait(part.ref, trait)


class Pair(EditForm):
    ref = ref_field()
    kind = ref_field("kind of pairing")
    to = ref_field(required=False)

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        part = find(saved.army, data["ref"])
        ways = pairings(saved.report, saved.report.tree.by_ref[part.ref])
        if all(way.kind != data["kind"] for way in ways):
            raise InputError(f"{part.label or part.name} cannot be paired in that way.")
        return edits.Pair(part.ref, data["kind"], data["to"])


class Lock(EditForm):
    ref = ref_field()
    on = switch_field()

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Lock(data["ref"], bool(data["on"]))


class Replace(EditForm):
    ref = ref_field()
    entry = ref_field("replacement")

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        return edits.Replace(data["ref"], data["entry"])
