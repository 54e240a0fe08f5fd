"""The chance that some reserves are there by some turn."""

from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.battle_plan.sections.arrivals import cargo
from armybuilder.battle_plan.sections.base import USUAL_TURNS, Section
from armybuilder.common.number_fields import WholeNumberField
from rules.army.battle_plan import LAST_TURN, Question
from rules.army.model import Army
from rules.errors import InputError
from rules.odds import find_reserves
from rules.odds.chances import in_games
from rules.odds.forecast import Reserve
from rules.tree.report import Report
from rules.words import listing

_MAX_NAMES = 3


def turn_field(label: str) -> WholeNumberField:
    message = f"Enter a turn from 1 to {LAST_TURN}."
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return WholeNumberField(label=label, min_value=1, max_value=LAST_TURN, error_messages=errors)


class _Refs(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Any will do: the same post may be what puts a unit in reserve."""
        return True


class QuestionSection(Section):
    slug = "question"
    template = "battle_plan/question.html"
    title = "Ask a question"

    refs = _Refs(required=False)
    mode = forms.ChoiceField(
        label="How many", choices=[("all", "All of them"), ("any", "Any of them")]
    )
    turn = turn_field("By turn")

    @classmethod
    def applies(cls, report: Report) -> bool:
        # Even without reserves, since a reader's deployments may make some.
        return bool(report.units or report.points)

    def prepare(self) -> None:
        asked = self.report.army.battle_plan.question
        self.initial = {
            "refs": asked.refs,
            "mode": "any" if asked.any_one else "all",
            "turn": asked.turn,
        }
        # A page that had no reserves to ask about posts no question.
        self.is_bound = self.is_bound and self.add_prefix("turn") in self.data

    def apply(self, army: Army) -> Army:
        given, known = self.cleaned_data, self.report.tree.by_ref
        refs = (r for r in given["refs"] if r in known or r.rpartition("#")[0] in known)
        asked = Question(
            refs=tuple(dict.fromkeys(refs)), any_one=given["mode"] == "any", turn=given["turn"]
        )
        return replace(army, battle_plan=replace(army.battle_plan, question=asked))

    def choices(self) -> list[tuple[Reserve, str, bool]]:
        """Each reserve, with what it carries and whether it is ticked."""
        try:
            reserves = find_reserves(self.report)
        except InputError:
            return []
        ticked = self["refs"].value()
        return [(reserve, cargo(reserve), reserve.id in ticked) for reserve in reserves]

    def figures(self) -> dict[str, Any]:
        asked = self.report.army.battle_plan.question
        odds = self.odds(max(asked.turn, USUAL_TURNS))
        chosen = [arrival for arrival in odds.arrivals if arrival.id in asked.refs]
        if not chosen:
            return {"idle": not odds.arrivals}
        ids = {arrival.id for arrival in chosen}
        chance = odds.chance_of(ids, asked.turn, asked.any_one)
        who = _who([arrival.title for arrival in chosen], asked.any_one)
        return {
            "chance": chance,
            "answer": f"By turn {asked.turn} you have {who} in {in_games(chance)}."
            if chance
            else f"You cannot have {who} by turn {asked.turn}.",
            "by_turn": [odds.chance_of(ids, n + 1, asked.any_one) for n in range(USUAL_TURNS)],
        }


def _who(names: list[str], any_one: bool) -> str:
    if len(names) > _MAX_NAMES or len(set(names)) < len(names):
        if any_one:
            return f"at least one of these {len(names)}"
        return "both" if len(names) == 2 else f"all {len(names)}"
    return listing(names, "or" if any_one else "and")
