"""Gives a unit the models and options that a text lists under it.

Of the readings that fit the text, one that is legal and has the stated price is preferred.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from rules.army.model import MAX_NOTES_LENGTH, Pick
from rules.catalogue.offers import EntryOffer, Offer
from rules.formats.text.budget import READING
from rules.formats.text.match.adding_up import Adder
from rules.formats.text.match.choices import Chooser
from rules.formats.text.match.lessons import Lessons, learn
from rules.formats.text.match.log import MatchLog, state_size
from rules.formats.text.match.names import BARE, MISSPELT, PARTIAL, PLURAL, SURE
from rules.formats.text.match.option_paths import candidate, nearest, path_to, paths_under
from rules.formats.text.match.placing import Placing
from rules.formats.text.match.reading import best_reading
from rules.formats.text.match.search import Budget
from rules.formats.text.match.switches import is_display_setting, switches_of
from rules.formats.text.match.totals import Totals, WantedOption, models_of
from rules.formats.text.match.vocabulary import vocabulary_of
from rules.formats.text.match.wording import Wording
from rules.formats.text.parse.parsed_list import WrittenPick, walk_picks
from rules.formats.text.review import Candidate
from rules.numbers import Number
from rules.tree import fields
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.settings import offers_setting
from rules.tree.sizes import size, size_range

# For one unit. A step weighs one candidate, and a real unit seldom takes 2,000.
MAX_STEPS = 60_000
MAX_COPIES = 50
_MAX_ATTEMPTS = 6
_MAX_SWITCHES = 3
_MAX_RIVALLED, _MAX_NAMESAKE_TRIALS = 4, 8
# With no price to go by, a larger number is a squad that is short of models.
_FEW = 4


class _Trial(NamedTuple):
    size: int | None
    # An option that the text does not name, and that its size or price may imply.
    switch: EntryOffer | None = None
    copies: int = 1
    new_models: bool = True
    # Options that have a namesake at another price.
    avoided: frozenset[Offer] = frozenset()


class Equipper:
    def __init__(self, log: MatchLog, wording: Wording, unit: Node, written: WrittenPick) -> None:
        self._log, self._unit, self._written = log, unit, written
        self._adder = Adder(unit.entry, log, wording)
        self._has_models = bool(models_of(unit.offer))
        self._budget = Budget(MAX_STEPS)
        self._totals: Totals
        self._placing: Placing
        self._last: _Trial

    def equip(self) -> int:
        """Gives the number of such units that the line stands for."""
        first = self._first_trial()
        errors = self._try(first)
        if self._may_be_wargear() and (errors or not self._has_price(first)):
            # The list may just have broken a rule, so those lines are models only if that helps.
            plain = first._replace(new_models=False)
            merit = len(errors), not self._has_price(first)
            others_errors = self._try(plain)
            if (len(others_errors), not self._has_price(plain)) < merit:
                first, errors = plain, others_errors
            else:
                self._try(first)
        trial = first
        if errors or not self._has_price(first):
            others = self._other_trials(first, bool(errors))
            trial = next((t for t in others if not self._try(t) and self._suits(t)), first)
            if trial is first and self._last is not first:
                self._try(first)
        self._report(trial)
        return trial.copies

    def _may_be_wargear(self) -> bool:
        """Whether a line was taken for a model, other than an armed one above the ranks."""
        sections = self._totals.sections
        is_led = sections[1:] and sections[0].gear and self._adder.is_like_a_model(sections[0].line)
        champion = sections[0].line if is_led else None
        return any(line is not champion for line in self._totals.doubtful)

    def _first_trial(self) -> _Trial:
        written = self._written
        number, copies = written.size, min(written.copies or 1, MAX_COPIES)
        if self._has_models or number is None:
            return _Trial(number, copies=copies)
        if number <= MAX_COPIES and not written.size_is_claimed:
            return _Trial(None, copies=min(max(number, 1) * copies, MAX_COPIES))
        state_size(self._unit, number)
        return _Trial(None)

    def _has_price(self, trial: _Trial) -> bool:
        stated, points = self._written.points, self._unit.points * trial.copies
        return stated is None or points in (stated, stated + self._extra_points)

    @property
    def _extra_points(self) -> Number:
        """Some builders leave what an option costs out of its unit's price."""
        return sum(option.points or 0 for option in walk_picks(self._written.options))

    def _suits(self, trial: _Trial) -> bool:
        stated = self._written.points
        if trial.copies > 1 and stated is not None:
            # Within a quarter, since the text may be for other data.
            total = self._unit.points * trial.copies
            return abs(float(stated - total)) * 4 <= total
        return self._has_price(trial)

    def _other_trials(self, first: _Trial, is_broken: bool) -> Iterator[_Trial]:
        unit, written, number = self._unit, self._written, first.size
        stated, points, now = written.points, unit.points, size(unit)
        fewest, most = size_range(unit)
        rivalled = self._placing.rivalled(self._totals.wants)[:_MAX_RIVALLED]
        is_counted = bool(self._totals.sections)
        switches = [o for o in switches_of(unit.entry) if self._is_off(o)][:_MAX_SWITCHES]
        if number and not is_counted and 1 < number <= MAX_COPIES and first.copies == 1:
            is_few = written.times and number <= min(fewest, _FEW)
            if (is_broken or fewest == most) and stated != points and (stated or is_few):
                yield _Trial(None, copies=number)
        if stated is not None and not is_broken:
            sets = (c for n in (1, 2, 3) for c in combinations(rivalled, n))
            yield from (
                first._replace(avoided=frozenset(c)) for c in islice(sets, _MAX_NAMESAKE_TRIALS)
            )
        if is_broken or (stated is not None and not self._totals.lists_everything):
            yield from (first._replace(switch=switch) for switch in switches)
        if stated and points and number is None and not is_counted and self._has_models:
            for guess in dict.fromkeys(_sizes_for(stated, points, now, fewest, most)):
                yield first._replace(size=guess)

    def _is_off(self, offer: EntryOffer) -> bool:
        unit = self._unit
        is_there = any(child.offer is offer for child in unit.children)
        return not is_there and not fields.is_hidden(unit.tree.absent(unit, offer))

    def _try(self, trial: _Trial) -> list[Problem]:
        """Places the best reading, and gives the rules that it breaks."""
        READING.check()
        self._last = trial
        totals = self._totals = self._adder.add_up(self._written, trial.new_models)
        if trial.switch:
            totals.wants.append(WantedOption({trial.switch.name: SURE}, count=1, exact=False))
        lessons, wanted = Lessons(hidden=set(trial.avoided)), trial.size
        attempts = [(self._place(wanted, lessons), wanted, lessons)]
        while attempts[-1][0] and len(attempts) < _MAX_ATTEMPTS and self._budget.left > 0:
            learnt = learn(lessons, attempts[-1][0], self._unit, self._placing.weighed)
            if learnt == lessons:
                break
            if learnt.involved and wanted is None and self._has_models and not totals.sections:
                wanted = size(self._unit)
            lessons = learnt
            attempts.append((self._place(wanted, lessons), wanted, lessons))
        best = min(attempts, key=lambda attempt: len(attempt[0]))
        return best[0] if len(best[0]) == len(attempts[-1][0]) else self._place(*best[1:])

    def _place(self, wanted: int | None, lessons: Lessons) -> list[Problem]:
        unit, totals = self._unit, self._totals
        sized = wanted is not None or bool(totals.sections) or self._arms_the_ranks()
        root = Chooser(unit, totals, sized, lessons).root()
        reading = best_reading(root, totals, wanted, lessons, self._budget)
        is_all = totals.lists_everything or offers_setting(unit.entry)
        self._placing = placing = Placing(self._log.working, unit, root)
        placing.place(reading, sized, extras=not (is_all or lessons.involved))
        errors = placing.errors()
        # What the army as a whole must choose is never chosen for the player.
        if errors and not offers_setting(unit.entry) and placing.complete(errors):
            return placing.errors()
        return errors

    def _arms_the_ranks(self) -> bool:
        """Whether a model of which there can be several could have something that is asked for."""
        names = frozenset(name for want in self._totals.wants for name in want.names)
        ranks = (m for m in models_of(self._unit.offer) if m.written_range != (1, 1) or m.effects)
        vocabulary = vocabulary_of(self._unit.offer.book)
        return any(
            vocabulary.inside(m.chain).has_any(names) or vocabulary.own(m.chain).has_any(names)
            for m in ranks
        )

    def _report(self, trial: _Trial) -> None:
        log, unit, totals, written = self._log, self._unit, self._totals, self._written
        is_confirmed = written.points is not None and self._has_price(trial)
        if is_confirmed:
            written.points = unit.points * trial.copies
            log.confirm(written, PLURAL)
        for want in totals.wants:
            self._report_want(want)
        kinds = models_of(unit.offer)
        models = [node for node in unit.descendants() if node.offer in kinds]
        for section in totals.sections:
            named = [node for node in models if node.offer in section.models] or models
            if named:
                is_sized = is_confirmed or section.count == written.size
                is_borne_out = is_sized and self._adder.is_like_a_model(section.line)
                is_guess = section.line in totals.doubtful and not is_borne_out
                log.found(section.line, candidate(path_to(named[0])), PARTIAL if is_guess else SURE)
        for pick in totals.understood:
            log.understood(pick)
        for pick in totals.remarks:
            log.note(pick)
        if remarks := ", ".join(pick.text for pick in totals.remarks if not pick.count):
            assert isinstance(unit.part, Pick)
            unit.part = replace(unit.part, notes=remarks[:MAX_NOTES_LENGTH])
        for pick in totals.unknown:
            # The data may reword a display switch that is on, and those needed are found anyway.
            if is_display_setting(unit.entry):
                log.note(pick)
            else:
                self._keep_unknown(pick)
        if self._budget.left <= 0:
            self._doubt(f"{unit.name} has too many ways to be equipped, so its picks are a guess.")
        elif trial.switch and self._written.points is None:
            self._doubt(f"{unit.name} was guessed to have {trial.switch.name}.")

    def _report_want(self, want: WantedOption) -> None:
        log, givers = self._log, self._placing.givers(want)
        options = [node for node in givers if node is not self._unit]
        score = max(want.names.values())
        # The reading hangs on no name but that of something which could have been left out.
        is_given = all(node is self._unit or self._placing.is_fixed(node) for node in givers)
        is_sure = score >= BARE or (is_given and score >= PARTIAL)
        for line in want.lines:
            if options:
                others = [] if is_sure else self._nearest(line)
                matches = [candidate(path_to(node)) for node in options]
                log.found(line, matches[0], SURE if is_sure else MISSPELT, [*matches, *others])
                log.nodes.setdefault(line, options[0])
            elif givers or want.is_basic:
                log.understood(line)
            else:
                self._keep_unknown(line)

    def _nearest(self, pick: WrittenPick) -> list[Candidate]:
        return nearest(pick.name, paths_under(self._unit.offer))

    def _keep_unknown(self, pick: WrittenPick) -> None:
        log, offer = self._log, self._unit.offer
        log.keep_unknown(self._unit, pick, self._nearest(pick))
        log.offer_all(pick, offer, lambda: paths_under(offer))

    def _doubt(self, message: str) -> None:
        self._log.doubts[self._unit] = message
        self._log.guessed(self._written)


def _sizes_for(
    stated: Number, points: Number, now: int, fewest: int, most: int | None
) -> list[int]:
    near = round(now * stated / points)
    guesses = [near, near + 1, near - 1, near + 2, most or near]
    return [
        n
        for n in guesses
        if n != now and fewest <= n <= (most or n) and (n > now) == (stated > points)
    ]
