"""A proposal travels through the page signed, and is applied as one edit."""

from typing import Any

import msgspec
from django import forms
from django.core import signing

from armybuilder.lists.forms import Edit, name_of, ref_field
from armybuilder.lists.store import Change, Saved
from rules.editing import arranging
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.planner import Move, apply_moves
from rules.tree.report import json_number
from rules.words import counted

_SALT = "armybuilder.planner"


def seal(list_id: str, version: int, proposal: dict[str, Any]) -> str:
    """`proposal` is one of an outcome's JSON."""
    edits = proposal["edits"]
    summary = edits[0]["text"] if len(edits) == 1 else counted(len(edits), "edit")
    promise = {name: proposal[name] for name in ("moves", "points", "open_problems")}
    promise |= {"list": list_id, "version": version, "summary": f"Planner: {summary}"}
    return signing.dumps(promise, salt=_SALT, compress=True)


class Apply(Edit):
    proposal = forms.CharField(label="proposal")

    def apply(self, saved: Saved, **data: Any) -> Change:
        try:
            promise = signing.loads(data["proposal"], salt=_SALT)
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
