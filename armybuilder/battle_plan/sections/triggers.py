"""Each trigger's chance in each turn, and what it is worth."""

from fractions import Fraction
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec.structs import replace

from armybuilder.battle_plan.sections.arrivals import KEY_TURN
from armybuilder.battle_plan.sections.base import Section
from rules.army.model import Army
from rules.catalogue.army_rules import ReserveRule, Trigger
from rules.editing.arranging import set_trigger
from rules.errors import InputError
from rules.odds import find_reserves, parse_chance
from rules.odds.arrival import chance_in
from rules.odds.reserves import read_triggers
from rules.odds.starts import game_rules
from rules.odds.what_if import trigger_worth
from rules.tree.report import Report
from rules.words import fold

_LAST_TURN = 6
_MAX_SIMPLE_FRACTION = 12


def _spelt(chance: Fraction) -> str:
    if chance in (0, 1):
        return "yes" if chance else "no"
    if chance.denominator > _MAX_SIMPLE_FRACTION and (chance * 100).denominator == 1:
        return f"{chance * 100}%"
    return str(chance)


class _ChanceField(forms.CharField):
    def clean(self, value: Any) -> Fraction:
        try:
            # It is stored as a fraction, which has to be short enough to read back.
            return parse_chance(str(parse_chance(super().clean(value) or "no")))
        except InputError as error:
            raise ValidationError(str(error)) from None


def _in_use(report: Report) -> dict[str, tuple[Trigger, int]]:
    """The triggers that the list's units have, each with the first turn in which it counts.

    Deployments are left out of it, so that a reader's fields do not depend on what they have tried.
    """
    waiting = game_rules(report)
    found: dict[str, tuple[Trigger, int]] = {}
    rules = (rule for rule in report.rules if isinstance(rule, ReserveRule))
    for rule in sorted(rules, key=lambda rule: rule.first_turn):
        for trigger in rule.triggers:
            if any(its is rule and node.has_trait(trigger.trait) for node, its in waiting.items()):
                found.setdefault(trigger.name, (trigger, min(rule.first_turn, _LAST_TURN)))
    return found


class Triggers(Section):
    slug = "triggers"
    template = "battle_plan/triggers.html"
    title = "Triggers"

    # The button that sets a whole row, as "0 yes".
    every = forms.CharField(required=False)

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(_in_use(report))

    def prepare(self) -> None:
        self._rows: list[tuple[Trigger, dict[int, str]]] = []
        try:
            saved = read_triggers(self.report, {})
        except InputError:
            saved = {}
        posted = self.data.copy()  # type: ignore[attr-defined]
        pressed, _, answer = posted.get(self.add_prefix("every"), "").partition(" ")
        for row, (trigger, first) in enumerate(_in_use(self.report).values()):
            names = {turn: f"{row}-{turn}" for turn in range(first, _LAST_TURN + 1)}
            self._rows.append((trigger, names))
            for turn, name in names.items():
                attrs = {"aria-label": f"{trigger.name} in turn {turn}", "autocomplete": "off"}
                self.fields[name] = _ChanceField(
                    required=False, label=f"Turn {turn}", widget=forms.TextInput(attrs)
                )
                self.initial[name] = _spelt(chance_in(turn, saved.get(trigger.name, ())))
                posted.setdefault(self.add_prefix(name), self.initial[name])
                if pressed == str(row):
                    posted[self.add_prefix(name)] = answer
        self.data = posted

    def apply(self, army: Army) -> Army:
        for trigger, names in self._rows:
            chances = [self.cleaned_data[name] for name in names.values()]
            if list(map(_spelt, chances)) == [self.initial[name] for name in names.values()]:
                continue
            # Turns without a roll copy the first with one, so that "yes" all along is one value.
            chances = chances[:1] * (min(names) - 1) + chances
            while len(chances) > 1 and chances[-1] == chances[-2]:
                chances.pop()
            others = {k: v for k, v in army.triggers.items() if fold(k) != fold(trigger.name)}
            army = set_trigger(replace(army, triggers=others), trigger.name, chances)
        return army

    def rows(self) -> list[tuple[Trigger, list[forms.BoundField]]]:
        return [(trigger, [self[name] for name in names.values()]) for trigger, names in self._rows]

    def figures(self) -> dict[str, Any]:
        reserves, chances = find_reserves(self.report), read_triggers(self.report, {})
        worths = {t.name: trigger_worth(reserves, chances, t.name, KEY_TURN) for t, _ in self._rows}
        return {"turn": KEY_TURN, "worths": list(worths.items())}
