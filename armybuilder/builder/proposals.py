"""The edits that come from the planner: applying a proposal, and locking a unit."""

from typing import Any

import msgspec
from django import forms
from django.core import signing

from armybuilder.builder.forms import Edit, name_of
from armybuilder.common.forms import ref_field
from armybuilder.lists.store import Change, Saved
from armybuilder.presenters.proposals import PROPOSAL_SALT
from rules.editing import arranging
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.planner import Move, apply_moves
from rules.tree.report import json_number


class Apply(Edit):
    proposal = forms.CharField(label="proposal")

    def apply(self, saved: Saved, **data: Any) -> Change:
        try:
            promise = signing.loads(data["proposal"], salt=PROPOSAL_SALT)
        except signing.BadSignature:
            raise InputError("That proposal is damaged. Ask the planner again.") from None
        if promise["list"] != saved.army_list.pk:
            raise InputError("That proposal was made for another list.")
        if promise["version"] != saved.version.number:
            raise InputError(
                "The list has changed since that proposal was made. Ask the planner again."
            )
        army = apply_moves(saved.army, saved.game, msgspec.convert(promise["moves"], list[Move]))
        report = evaluate(army, saved.game)
        points, problems = json_number(report.points), len(report.open_errors)
        if (points, problems) != (promise["points"], promise["open_problems"]):
            raise InputError("That proposal no longer gives the list that it showed. Ask again.")
        return Change(army, promise["summary"])


class Lock(Edit):
    ref = ref_field()
    on = forms.TypedChoiceField(label="setting", choices=[("0", "no"), ("1", "yes")], coerce=int)

    def apply(self, saved: Saved, **data: Any) -> Change:
        ref, name = data["ref"], name_of(saved, data["ref"])
        if all(item.ref != ref for item in saved.report.items):
            raise InputError(f"{name} is an option. Lock its unit instead.")
        summary = f"Locked {name} against the planner" if data["on"] else f"Unlocked {name}"
        return Change(arranging.lock(saved.army, ref, bool(data["on"])), summary)


PLANNER_EDITS: dict[str, type[Edit]] = {"apply": Apply, "lock": Lock}
