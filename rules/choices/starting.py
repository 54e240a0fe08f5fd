"""What a game needs to know before a list begins, and the list that the answers give."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.army.model import Army
from rules.catalogue.game import Game
from rules.catalogue.offers import EntryOffer
from rules.choices.catalogue import units
from rules.choices.free_picks import is_a_choice, open_options
from rules.choices.homes import homes_inside, needs_a_leader
from rules.choices.prices import price
from rules.editing.applying import apply
from rules.editing.edits import AddDetachment, AddUnit, SetOption
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.tree.bounds import local_range
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.tree.terms import is_among, is_character
from rules.words import slug

COMMANDER = "commander"


@dataclass(frozen=True)
class Question:
    key: str
    title: str
    # Each as (key, name, points).
    choices: list[tuple[str, str, Number]]
    answer: str
    is_required: bool = False
    # The ref of what the answer has picked.
    picked: str = ""


class Start:
    """An answer that is not on offer counts as none, as an earlier one may have changed."""

    def __init__(self, army: Army, game: Game, answers: Mapping[str, str], suggests: bool) -> None:
        """`suggests` answers with the first choice where one is required."""
        self.army, self._game = army, game
        self._answers, self._suggests = answers, suggests
        self.questions: list[Question] = []
        report = self.report()
        settings = [unit for unit in report.units if is_army_setting(unit) and is_a_choice(unit)]
        settings.sort(key=lambda unit: not is_among(unit.offer.name, game.terms.army_settings))
        for setting in settings:
            self._choose(setting.ref)
        if report.detachments:
            self._lead(self._first_home(report.detachments[0]))

    def report(self) -> Report:
        return evaluate(self.army, self._game)

    def _choose(self, ref: str) -> None:
        report = self.report()
        setting = report.tree.by_ref[ref]
        groups = (setting.group(offer) for offer in setting.menu.items if offer.is_group)
        if setting.children or any(local_range(group)[0] > 1 for group in groups):
            return
        options = open_options(setting, setting.menu.items)
        choices = [(option.entry.key, option.name, price(option)) for option in options]
        if not choices:
            return
        key, is_required = f"pick-{slug(setting.name)}", any(ref in p.refs for p in report.problems)
        answer, picked = self._answer(key, choices), ""
        if is_required and not answer and (self._suggests or not choices[1:]):
            answer = choices[0][0]
        if answer:
            self.army, picked, _ = apply(self.army, self._game, SetOption(ref, answer, count=1))
        self.questions.append(Question(key, setting.name, choices, answer, is_required, picked))

    def _answer(self, key: str, choices: list[tuple[str, str, Number]]) -> str:
        return next((c[0] for c in choices if c[0] == self._answers.get(key)), "")

    def _first_home(self, army: Node) -> str:
        """The ref of the detachment that the first unit goes in."""
        for kind in filter(needs_a_leader, homes_inside(army)[:1]):
            edit = AddDetachment(army.ref, kind.path, army.faction)
            self.army, ref, _ = apply(self.army, self._game, edit)
            return ref
        return army.ref

    def _lead(self, home_ref: str) -> None:
        report = self.report()
        home, marks, choices = report.tree.by_ref[home_ref], dict[str, EntryOffer](), []
        for item in (item for section in units(report, home).sections for item in section.items):
            offer = home.menu.get(item.key)
            if offer and not item.barred and is_character(report.tree.absent(home, offer)):
                for option in offer.menu.plain_leaves:
                    if is_among(option.name, self._game.terms.commanders) and item.key not in marks:
                        marks[item.key] = option
                        choices.append((item.key, item.name, item.points))
        if not choices:
            return
        choices.sort(key=lambda choice: choice[1].casefold())
        answer, picked = self._answer(COMMANDER, choices), ""
        if answer:
            self.army, picked, _ = apply(self.army, self._game, AddUnit(home_ref, answer))
            mark = SetOption(picked, marks[answer].key, count=1)
            self.army = apply(self.army, self._game, mark).army
        title = next(iter(marks.values())).name
        self.questions.append(Question(COMMANDER, title, choices, answer, picked=picked))
