"""What a player can ask of the planner, and the job that answers."""

from typing import Any

import msgspec
from django import forms

from armybuilder.common.forms import first_error, ref_field
from armybuilder.jobs.running import Reporter
from armybuilder.lists.collection import wishes
from armybuilder.lists.models import ListVersion
from armybuilder.lists.store import Saved
from armybuilder.presenters.search_outcomes import outcome_json
from rules import planner
from rules.army.battle_plan import LAST_TURN
from rules.errors import InputError

_DOING = {
    "fix": "Looking for the smallest changes",
    "fill": "Spending the points",
    "aim": "Trying changes against the odds",
    "problem": "Looking for ways to repair it",
    "why": "Looking for what would unlock it",
}
_NO_GAIN = (
    "Your list breaks a rule, and the search met no legal list with better odds. "
    "What follows only repairs it, and keeps the odds as high as it can."
)
_ONLY_REMOVAL = (
    "The search found nothing that helps but taking reserves out, and it keeps them. "
    "Tick “May remove reserves” to see what that would give."
)


class Question(msgspec.Struct, frozen=True):
    tool: str
    # For a fill.
    kinds: tuple[str, ...] = tuple(planner.KINDS)
    seed: int = 0
    only_owned: bool = False
    # For an aim.
    turn: int = 3
    refs: tuple[str, ...] = ()
    removes: bool = False
    # The handle or the key of the one problem to repair.
    problem: str = ""
    # For "why not": where the unit, detachment or option is offered.
    parent: str = ""
    entry: str = ""
    faction: str = ""


class _Refs(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return value.isprintable()  # the search names one that the list lacks


class QuestionForm(forms.Form):
    tool = forms.ChoiceField(label="search", choices=[(tool, tool) for tool in _DOING])
    kinds = forms.MultipleChoiceField(
        label="thing to spend on", required=False, choices=[(k, k) for k in planner.KINDS]
    )
    seed = forms.IntegerField(label="seed", required=False, min_value=0, max_value=10**9)
    turn = forms.IntegerField(label="turn", required=False, min_value=1, max_value=LAST_TURN)
    refs = _Refs(label="reserve", required=False)
    only_owned = forms.BooleanField(required=False)
    removes = forms.BooleanField(required=False)
    problem = ref_field("problem", required=False)
    parent = ref_field(required=False)
    entry = ref_field("unit or option", required=False)
    faction = ref_field("faction", required=False)

    def question(self) -> Question:
        if not self.is_valid():
            raise InputError(first_error(self))
        if self.cleaned_data["tool"] == "fill" and not self.cleaned_data["kinds"]:
            raise InputError("Tick what to spend the points on: models, upgrades or units.")
        return msgspec.convert({k: v for k, v in self.cleaned_data.items() if v}, Question)


def search(
    reporter: Reporter, list_id: str, version: int, question: dict[str, Any]
) -> dict[str, Any]:
    stored = ListVersion.objects.get(army_list=list_id, number=version)
    saved = Saved(stored.army_list, stored, stored.army)
    asked = msgspec.convert(question, Question)
    reporter(_DOING[asked.tool])
    report, wished = saved.report, wishes(saved, asked.only_owned)

    def progress(spent: int, most: int) -> None:
        reporter(f"{_DOING[asked.tool]}: {spent:,} steps so far", spent, most)

    match asked.tool:
        case "fix":
            return outcome_json(report, planner.fix(report, wished, progress))
        case "fill":
            filled = planner.fill(report, wished, progress, asked.kinds, asked.seed)
            return outcome_json(report, filled)
        case "aim":
            goal = planner.Aim(asked.turn, asked.refs, asked.removes)
            aimed = planner.aim(report, goal, wished, progress)
            best = aimed.proposals[0] if aimed.proposals else None
            only_repairs = best and best.moves and (best.figure or 0) <= goal.figure(report)
            reasons = [_NO_GAIN] if only_repairs else []
            reasons += [_ONLY_REMOVAL] if aimed.only_removal_helps else []
            return outcome_json(report, aimed, goal) | {"reasons": reasons}
        case "problem":
            named = (p for p in report.repairable if asked.problem in (p.handle, p.key))
            problem = next(named, None)
            if problem is None:
                raise InputError("The list no longer has that problem.")
            found = planner.quick_fixes(report, problem, wished)
            return outcome_json(report, found) | {"reasons": [problem.plain_message]}
    unlock = planner.why_not(report, asked.parent, asked.entry, asked.faction, wished)
    about = {"name": unlock.name, "reasons": list(unlock.reasons)}
    return outcome_json(report, unlock.outcome) | about
