"""The edits with which a player meets a change in the data, or a fault in it."""

from typing import Any

from django import forms

from armybuilder.builder.forms import Edit, name_of, whole_part
from armybuilder.common.forms import ref_field
from armybuilder.common.number_fields import NumberField
from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists.store import UPDATED, Change, Saved
from armybuilder.presenters.status import waiver_id
from rules.army.model import MAX_NAME_LENGTH, OwnLine
from rules.editing import arranging, confirming, house_rules
from rules.errors import InputError
from rules.upgrade import upgrade
from rules.upgrade.replacing import replace_faction, replace_part
from rules.words import listing


class Upgrade(Edit):
    """To the release that was previewed, even if another has been published since."""

    release = ref_field("release")

    def overwrites(self, saved: Saved) -> object:
        return saved.version.number

    def apply(self, saved: Saved, **data: Any) -> Change:
        published = Release.objects.filter(game__slug=saved.army.game, number__isnull=False)
        number = published.filter(pk=data["release"]).values_list("number", flat=True).first()
        if number is None:
            raise InputError(f"{saved.game.info.name} has no such release.")
        if data["release"] == saved.game.release:
            return Change(saved.army, "")
        army = upgrade(saved.report, open_release(data["release"])).army
        return Change(army, f"{UPDATED} {number}", release=data["release"])


class Replace(Edit):
    ref = ref_field()
    entry = ref_field("replacement")

    def overwrites(self, saved: Saved) -> object:
        return whole_part(saved, self.cleaned_data["ref"])

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref = data["ref"]
        army, left_out = replace_part(saved.army, saved.game, ref, data["entry"])
        summary = f"Replaced {name_of(saved, ref)} with {arranging.find(army, ref).name}"
        if left_out:
            summary += f". Left out: {listing(left_out, most=30)}"
        return Change(army, summary, ref)


class ReplaceFaction(Edit):
    gone = ref_field("faction")
    faction = ref_field("faction")

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = replace_faction(saved.army, saved.game, data["gone"], data["faction"])
        old, new = saved.report.tree.book_of(data["gone"]), saved.game.faction(data["faction"])
        return Change(army, f"Replaced {old.faction.name} with {new.name}")


class AddLine(Edit):
    name = forms.CharField(label="name", max_length=MAX_NAME_LENGTH)
    points = NumberField(label="price")

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = house_rules.add_line(saved.army, OwnLine(**data))
        return Change(army, f"Added {army.own_lines[-1].name} at your own price")


class RemoveLine(Edit):
    name = forms.CharField(label="name", max_length=MAX_NAME_LENGTH)
    # From the button's address, and not typed.
    points = forms.DecimalField(label="price", max_digits=18)

    def apply(self, saved: Saved, **data: Any) -> Change:
        army = house_rules.remove_line(saved.army, OwnLine(**data))
        return Change(army, f"Removed {data['name']}")


class Waive(Edit):
    problem = ref_field("problem")
    note = forms.CharField(label="note", required=False, max_length=MAX_NAME_LENGTH)

    def apply(self, saved: Saved, **data: Any) -> Change:
        found = next((p for p in saved.report.open_errors if p.key == data["problem"]), None)
        if found is None:
            raise InputError("The list no longer has that problem, or it is waived already.")
        waiver = saved.report.waiver_for(found, data["note"])
        return Change(house_rules.waive(saved.army, waiver), "Waived a problem")


class Withdraw(Edit):
    waiver = ref_field("waiver")

    def apply(self, saved: Saved, **data: Any) -> Change:
        found = next((w for w in saved.army.waivers if waiver_id(w) == data["waiver"]), None)
        if found is None:
            raise InputError("That waiver is no longer in the list.")
        return Change(house_rules.withdraw(saved.army, found), "Withdrew a waiver")


class Confirm(Edit):
    """Settles the guesses and the differing prices of one unit, or one kind of them in the list."""

    ref = ref_field(required=False)
    code = ref_field("kind of problem", required=False)

    def apply(self, saved: Saved, **data: Any) -> Change:
        name = name_of(saved, data["ref"])
        army = confirming.confirm(saved.army, data["ref"], data["code"])
        return Change(army, f"Confirmed how {name} was read")


CHANGE_EDITS: dict[str, type[Edit]] = {
    "upgrade": Upgrade,
    "replace": Replace,
    "replace-faction": ReplaceFaction,
    "add-line": AddLine,
    "remove-line": RemoveLine,
    "waive": Waive,
    "withdraw": Withdraw,
    "confirm": Confirm,
}
