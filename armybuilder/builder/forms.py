"""A small form for each edit. `EDITS` maps the action in the address to its form."""

from fractions import Fraction
from typing import Any

from django import forms

from armybuilder.common.forms import ref_field
from armybuilder.common.number_fields import LimitField, WholeNumberField
from armybuilder.lists import store
from armybuilder.lists.store import Change, Saved
from rules.army.model import MAX_COUNT, MAX_NAME_LENGTH, MAX_NOTES_LENGTH, ArmyDetachment, walk
from rules.catalogue.army_rules import ReserveRule
from rules.choices.pairings import pairings
from rules.editing import arranging, picking
from rules.editing.battle_size import sized_for
from rules.editing.working_tree import held, number_held
from rules.errors import InputError
from rules.numbers import pretty
from rules.tree.bounds import local_range
from rules.tree.nodes import Node
from rules.tree.sizes import size


def _count(label: str, lowest: int = 0) -> WholeNumberField:
    message = f"It must be a whole number from {pretty(lowest)} to {pretty(MAX_COUNT)}."
    errors = dict.fromkeys(["invalid", "min_value", "max_value"], message)
    return WholeNumberField(
        label=label, required=False, min_value=lowest, max_value=MAX_COUNT, error_messages=errors
    )


class Edit(forms.Form):
    def overwrites(self, saved: Saved) -> object:
        """What it would replace. If another tab has changed that meanwhile, it is refused.

        None for an edit that only adds, or takes a step. A text is quoted in the refusal.
        """
        return None

    def apply(self, saved: Saved, **data: Any) -> Change:
        raise NotImplementedError


def name_of(saved: Saved, ref: str) -> str:
    if not ref:
        return "the list"
    part = arranging.find(saved.army, ref)
    return part.label or part.name


def _node(saved: Saved, ref: str) -> Node:
    return saved.report.tree.by_ref[arranging.find(saved.army, ref).ref]


def whole_part(saved: Saved, ref: str) -> object:
    """A unit, an option or a detachment, with all that is in it and tied to it."""
    part = arranging.find(saved.army, ref)
    refs = {ref, *(inner.ref for inner in walk(part))}
    return part, [tie for tie in saved.army.relations if {tie.source, tie.target} & refs]


def _added(added: picking.Added, verb: str = "Added") -> Change:
    part = arranging.find(added.army, added.ref)
    return Change(added.army, f"{verb} {part.label or part.name}", added.ref)


def _amount(data: dict[str, Any], field: str) -> tuple[int, bool]:
    """The number that a form asks for, and whether it is a step from the present one."""
    if data["step"] is None and data[field] is None:
        raise InputError(f"The {field} must be a whole number from 0 to {pretty(MAX_COUNT)}.")
    return (data[field], False) if data["step"] is None else (data["step"], True)


class AddDetachment(Edit):
    faction = ref_field("faction")
    entry = ref_field("detachment")
    parent = ref_field(required=False)

    def apply(self, saved: Saved, **data: Any) -> Change:
        where = data["faction"], data["entry"], data["parent"]
        return _added(picking.add_detachment(saved.army, saved.game, *where))


class AddUnit(Edit):
    parent = ref_field("detachment")
    entry = ref_field("unit")

    def apply(self, saved: Saved, **data: Any) -> Change:
        return _added(picking.add_pick(saved.army, saved.game, data["parent"], data["entry"]))


class SetOption(Edit):
    ref = ref_field("unit")
    entry = ref_field("option")
    count = _count("count")
    step = _count("step", -MAX_COUNT)

    def overwrites(self, saved: Saved) -> object:
        data = self.cleaned_data
        if data["step"] is not None:
            return None
        unit = _node(saved, data["ref"])
        offer = unit.menu.get(data["entry"])
        if offer is None:
            return ()
        # A choice in a pick-one group replaces the others, with all that is under them.
        pick_one = (g for g in offer.groups if local_range(unit.group(g))[1] == unit.number)
        rivals = [n.part for group in pick_one for n in held(unit, group) if n.offer is not offer]
        own = number_held(unit, offer) if data["count"] else [n.part for n in held(unit, offer)]
        return own, rivals

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref, amount = data["ref"], _amount(data, "count")
        army = picking.set_option(saved.army, saved.game, ref, data["entry"], *amount)
        unit = _node(saved, ref)
        offer = unit.menu.get(data["entry"])
        assert offer
        had = number_held(unit, offer)
        count = max(amount[0] + (had if amount[1] else 0), 0)
        return Change(army, f"Changed {offer.name} in {name_of(saved, ref)} from {had} to {count}")


class SetSize(Edit):
    ref = ref_field("unit")
    size = _count("size")
    step = _count("step", -MAX_COUNT)

    def overwrites(self, saved: Saved) -> object:
        data = self.cleaned_data
        return str(size(_node(saved, data["ref"]))) if data["step"] is None else None

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref, (wanted, relative) = data["ref"], _amount(data, "size")
        army = picking.set_size(saved.army, saved.game, ref, wanted, relative)
        had = size(_node(saved, ref))
        wanted += had if relative else 0
        return Change(army, f"Changed the size of {name_of(saved, ref)} from {had} to {wanted}")


class SetCount(Edit):
    ref = ref_field("option")
    count = _count("count")
    step = _count("step", -MAX_COUNT)

    def overwrites(self, saved: Saved) -> object:
        data = self.cleaned_data
        if data["step"] is not None:
            return None
        if not data["count"]:
            return whole_part(saved, data["ref"])
        return str(_node(saved, data["ref"]).number)

    def apply(self, saved: Saved, **data: Any) -> Change:
        part, (count, relative) = arranging.find(saved.army, data["ref"]), _amount(data, "count")
        count += getattr(part, "count", 0) if relative else 0
        army = picking.set_count(saved.army, saved.game, part.ref, count)
        return Change(army, f"Changed the number of {name_of(saved, part.ref)} to {count}")


class Split(Edit):
    ref = ref_field("stack")

    def apply(self, saved: Saved, **data: Any) -> Change:
        return _added(picking.split(saved.army, saved.game, data["ref"]), "Split off one")


class Remove(Edit):
    ref = ref_field()

    def overwrites(self, saved: Saved) -> object:
        return whole_part(saved, self.cleaned_data["ref"])

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref = data["ref"]
        node = saved.report.tree.by_ref.get(ref)
        if node and node.unit is not node:
            army = picking.set_count(saved.army, saved.game, ref, 0)
        else:
            army = arranging.remove(saved.army, ref)
        return Change(army, f"Removed {name_of(saved, ref)}")


class Duplicate(Edit):
    ref = ref_field()

    def apply(self, saved: Saved, **data: Any) -> Change:
        return _added(arranging.duplicate(saved.army, data["ref"]), "Duplicated")


class Move(Edit):
    ref = ref_field()
    past = ref_field("neighbour")

    def overwrites(self, saved: Saved) -> object:
        pair = self.cleaned_data["ref"], self.cleaned_data["past"]
        return [part.ref for part in walk(saved.army) if part.ref in pair]

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = arranging.move(saved.army, data["ref"], data["past"])
        return Change(army, f"Moved {name_of(saved, data['ref'])}")


class Transfer(Edit):
    ref = ref_field("unit")
    to = ref_field("detachment")

    def overwrites(self, saved: Saved) -> object:
        parent = _node(saved, self.cleaned_data["ref"]).parent
        return [parent and parent.ref]

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = arranging.transfer(saved.army, data["ref"], data["to"])
        return Change(army, f"Moved {name_of(saved, data['ref'])} to {name_of(saved, data['to'])}")


class Rename(Edit):
    ref = ref_field(required=False)
    name = forms.CharField(label="name", required=False, max_length=MAX_NAME_LENGTH)

    def overwrites(self, saved: Saved) -> object:
        ref = self.cleaned_data["ref"]
        return arranging.find(saved.army, ref).label if ref else saved.army.name

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = arranging.rename(saved.army, data["ref"], " ".join(data["name"].split()))
        return Change(army, f"Renamed {name_of(saved, data['ref'])}")


class Annotate(Edit):
    ref = ref_field(required=False)
    # Browsers count a line break as one character, and send it as two.
    notes = forms.CharField(label="note", required=False, max_length=2 * MAX_NOTES_LENGTH)

    def overwrites(self, saved: Saved) -> object:
        ref = self.cleaned_data["ref"]
        return (arranging.find(saved.army, ref) if ref else saved.army).notes

    def apply(self, saved: Saved, **data: Any) -> Change:
        notes = data["notes"].replace("\r\n", "\n")
        if len(notes) > MAX_NOTES_LENGTH:
            raise InputError(f"A note can have at most {pretty(MAX_NOTES_LENGTH)} characters.")
        army = arranging.annotate(saved.army, data["ref"], notes)
        return Change(army, f"Changed the notes of {name_of(saved, data['ref'])}")


class SetTrait(Edit):
    ref = ref_field("detachment")
    trait = ref_field("trait", required=False)

    def overwrites(self, saved: Saved) -> object:
        return [getattr(arranging.find(saved.army, self.cleaned_data["ref"]), "trait", "")]

    def apply(self, saved: Saved, **data: Any) -> Change:
        detachment, trait = arranging.find(saved.army, data["ref"]), data["trait"]
        book = (
            saved.game.book(detachment.faction) if isinstance(detachment, ArmyDetachment) else None
        )
        if trait and (book is None or trait not in book.faction.detachment_traits):
            raise InputError(f"{detachment.name} cannot take the trait “{trait[:60]}”.")
        army = arranging.set_trait(saved.army, detachment.ref, trait)
        return Change(army, f"Changed the trait of {name_of(saved, detachment.ref)}")


class Pair(Edit):
    ref = ref_field()
    kind = ref_field("kind of pairing")
    to = ref_field(required=False)

    def overwrites(self, saved: Saved) -> object:
        tie = self.cleaned_data["ref"], self.cleaned_data["kind"]
        return [r.target for r in saved.army.relations if (r.source, r.kind) == tie]

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref, kind, target = data["ref"], data["kind"], data["to"]
        name = name_of(saved, ref)
        ways = pairings(saved.report, saved.report.tree.by_ref[ref])
        if all(way.kind != kind for way in ways):
            raise InputError(f"{name} cannot be paired in that way.")
        army = arranging.relate(saved.army, kind, ref, target)
        return Change(
            army, f"Paired {name} with {name_of(saved, target)}" if target else f"Unpaired {name}"
        )


class SetLimit(Edit):
    cost = ref_field("kind of cost", required=False)
    limit = LimitField()

    def overwrites(self, saved: Saved) -> object:
        limit = saved.army.limits.get(self.cleaned_data["cost"] or saved.report.tree.points_type)
        return pretty(limit) if limit else ""

    def apply(self, saved: Saved, **data: Any) -> Change:
        tree = saved.report.tree
        cost_type = data["cost"] or tree.points_type
        if cost_type != tree.points_type and cost_type not in tree.cost_types:
            raise InputError(f"This game has no cost called “{cost_type[:60]}”.")
        limit = data["limit"]
        summary = f"Changed the limit to {pretty(limit)}" if limit else "Removed the limit"
        army = arranging.set_limit(saved.army, cost_type, limit)
        if cost_type == tree.points_type:
            army = sized_for(army, tree.game, limit)
        return Change(army, summary)


class SetTrigger(Edit):
    name = ref_field("trigger")
    on = forms.TypedChoiceField(label="setting", choices=[("0", "no"), ("1", "yes")], coerce=int)

    def overwrites(self, saved: Saved) -> object:
        return saved.army.triggers.get(self.cleaned_data["name"], ())

    def apply(self, saved: Saved, **data: Any) -> Change:
        name, rules = data["name"], saved.game.rules_for(saved.army.faction)
        if all(t.name != name for r in rules if isinstance(r, ReserveRule) for t in r.triggers):
            raise InputError(f"This game has no trigger called “{name[:60]}”.")
        army = arranging.set_trigger(saved.army, name, [Fraction(data["on"])])
        return Change(army, f"Switched {name} {'on' if data['on'] else 'off'}")


class Undo(Edit):
    def overwrites(self, saved: Saved) -> object:
        return saved.version.number

    def apply(self, saved: Saved, **data: Any) -> Change:
        return store.undo(saved)


class Redo(Edit):
    def overwrites(self, saved: Saved) -> object:
        return saved.version.number

    def apply(self, saved: Saved, **data: Any) -> Change:
        return store.redo(saved)


class Restore(Edit):
    number = forms.IntegerField(label="version", min_value=1)

    def overwrites(self, saved: Saved) -> object:
        return saved.version.number

    def apply(self, saved: Saved, **data: Any) -> Change:
        return store.restore(saved, data["number"])


EDITS: dict[str, type[Edit]] = {
    "add-detachment": AddDetachment,
    "add-unit": AddUnit,
    "option": SetOption,
    "size": SetSize,
    "count": SetCount,
    "split": Split,
    "remove": Remove,
    "duplicate": Duplicate,
    "move": Move,
    "transfer": Transfer,
    "rename": Rename,
    "notes": Annotate,
    "trait": SetTrait,
    "pair": Pair,
    "limit": SetLimit,
    "trigger": SetTrigger,
    "undo": Undo,
    "redo": Redo,
    "restore": Restore,
}
