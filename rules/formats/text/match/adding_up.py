"""Adds up the lines under a unit.

Indents say little, as event sites strip them. A line is a model if the data has such a model, and
the lines after it are that model's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.catalogue.offers import EntryOffer
from rules.formats.text.match.log import MatchLog
from rules.formats.text.match.names import (
    BARE,
    EXACT,
    MISSPELT,
    PARTIAL,
    PLURAL,
    SURE,
    best_likeness,
    is_punctuated_name,
    likeness,
    likenesses,
    overlap,
    resemblance,
    split_names,
    stems,
    without_asides,
)
from rules.formats.text.match.option_paths import path_for
from rules.formats.text.match.totals import Section, Totals, WantedOption, models_of
from rules.formats.text.match.vocabulary import counted, vocabulary_of
from rules.formats.text.match.wording import Wording
from rules.formats.text.parse.parsed_list import Form, WrittenPick, walk_picks
from rules.formats.text.parse.prices import has_figure

_MAX_COMMAS = 3
_CLOSE_RESEMBLANCE = 85


def is_option_of(unit: EntryOffer, name: str) -> bool:
    vocabulary = vocabulary_of(unit.book)
    near = vocabulary.inside(unit.chain)
    known = (*near.options, *near.labels, *vocabulary.labels(unit.chain))
    if best_likeness(name, known) >= BARE:
        return True
    return best_likeness(name, vocabulary.inside(unit.chain, far=True).options) >= SURE


class Adder:
    def __init__(self, unit: EntryOffer, log: MatchLog, wording: Wording) -> None:
        self._unit, self._log, self._wording = unit, log, wording
        self._vocabulary = vocabulary = vocabulary_of(unit.book)
        self._near = vocabulary.inside(unit.chain)
        self._models = models_of(unit)
        self._model_names = {model.name for model in self._models}
        carried = (vocabulary.inside(model.chain).options for model in self._models)
        self._gear = (self._near.options - self._model_names).union(*carried)
        self._own = [unit.name, *vocabulary.labels(unit.chain)]
        self._labels = (self._near.labels - self._model_names) | set(self._own[1:])

    @property
    def _far(self) -> frozenset[str]:
        return self._vocabulary.inside(self._unit.chain, far=True).options

    def add_up(self, written: WrittenPick, new_models: bool = True) -> Totals:
        """With `new_models`, a line that matches nothing may be an app's name for a model."""
        self._totals, self._new_models = Totals(), new_models
        self._wants: dict[frozenset[str], WantedOption] = {}
        self._unplaced: list[tuple[WrittenPick, WrittenPick | None, Section | None]] = []
        lines = list(self._flat(written.options, None))
        self._shares_line = Counter(
            pick.line for pick, _ in lines if pick.form is not Form.BRACKETED
        )
        self._size = written.size
        for place, (pick, holder) in enumerate(lines):
            self._take(pick, holder, lines[place + 1][0] if lines[place + 1 :] else None)
        for unplaced in self._unplaced:
            self._second_look(*unplaced)
        return self._totals

    def _flat(
        self, picks: list[WrittenPick], holder: WrittenPick | None
    ) -> Iterator[tuple[WrittenPick, WrittenPick | None]]:
        for index, pick in enumerate(picks):
            if pick.name and not pick.key:
                self._rejoin_label(pick)
                self._rejoin(pick, picks, index)
            yield from [(pick, holder)] if pick.name else []
            yield from self._flat(pick.options, pick if pick.name else holder)

    def _rejoin_label(self, pick: WrittenPick) -> None:
        """Makes a name whole that has a colon of its own, as "Mount: Horse" has."""
        values = [option for option in pick.inline if option.form is not Form.BRACKETED]
        name = f"{pick.name}: {', '.join(value.text for value in values)}"
        if values and best_likeness(name, self._far) >= EXACT:
            pick.name, pick.options = name, [o for o in pick.options if o not in values]
            self._log.absorb(walk_picks(values))

    def _rejoin(self, pick: WrittenPick, siblings: list[WrittenPick], index: int) -> None:
        """Makes a name whole that was cut at a comma or a bracket of its own."""
        after = [p for p in siblings[index + 1 :][:_MAX_COMMAS] if p.line == pick.line and p.name]
        inside = [option for option in pick.options if option.form is Form.BRACKETED]
        tails = [after[:end] for end in range(len(after), 0, -1)]
        readings = [(f"{pick.name} ({', '.join(o.text for o in inside)})", inside)] * bool(inside)
        readings += [(", ".join(part.name for part in (pick, *tail)), tail) for tail in tails]
        # The parser drops an "and" after the last comma.
        readings += [
            (" and ".join(name.rsplit(", ", 1)), tail) for name, tail in readings[bool(inside) :]
        ]
        if not readings:
            return
        names = self._near.options if best_likeness(pick.name, self._near.options) else self._far
        for name, tail in readings:
            if is_punctuated_name(name, names):
                kept = [option for option in pick.options if option not in tail]
                pick.name, pick.options = name, kept + [o for part in tail for o in part.options]
                siblings[:] = [sibling for sibling in siblings if sibling not in tail]
                self._log.absorb(tail)
                return

    def _name(self, pick: WrittenPick) -> str:
        if chosen := path_for(self._unit, self._log.choice(pick)):
            return chosen[-1].name
        other = self._wording.translated(pick.name)
        is_own = other != pick.name and best_likeness(pick.name, self._far) >= SURE
        return pick.name if is_own else other

    def _take(
        self, pick: WrittenPick, holder: WrittenPick | None, after: WrittenPick | None
    ) -> None:
        totals, name = self._totals, self._name(pick)
        section = totals.sections[-1] if totals.sections else None
        is_held = section is not None and holder is section.line
        if section and section.line.inline and pick.line == section.line.line and not is_held:
            # It comes after the bracket that holds the model's wargear.
            section = None
        is_label = name in self._wording.labels and best_likeness(name, self._gear) < PLURAL
        if self._log.is_refused(pick):
            totals.unknown.append(pick)
        elif pick.count == 0 or (is_label and pick.options):
            totals.understood.append(pick)
        elif not is_held and (found := self._as_model(pick, name, after)):
            totals.sections.append(found)
        elif not self._take_option(pick, name, pick.count, section):
            if not is_held and self._may_be_model(pick, after):
                totals.sections.append(Section(pick, name, pick.count, []))
                totals.doubtful.append(pick)
            else:
                self._unplaced.append((pick, holder, section))

    def _as_model(self, pick: WrittenPick, name: str, after: WrittenPick | None) -> Section | None:
        count, sections = pick.count, self._totals.sections
        if count is None and not best_likeness(name, self._near.options):
            count, name = counted(name)
        scores = {model: _model_likeness(name, model) for model in self._models}
        score, as_gear = max(scores.values(), default=0), best_likeness(name, self._gear)
        # Data may name a model for its weapon. Then the model's line is the one over that weapon's.
        below = [after, *pick.options] if after else []
        leads = pick.inline or any(likeness(other.name, name) >= PLURAL for other in below)
        # Nor does one model have more than a pair of anything.
        leads = leads or bool(sections and sections[-1].count == 1 and (count or 0) > 2)
        # Among a counted model's wargear, a model's name is only that of a stat line.
        is_echo = (
            count is None
            and any(s.count for s in sections)
            and self._shares_line[pick.line] > 1
            and not pick.inline
        )
        if is_echo or as_gear > score or (as_gear and as_gear == score and not leads):
            return None
        if score:
            is_specific = score >= PLURAL and _names_wargear(name)
            least = score if is_specific else min(score, BARE)
            alike = sorted((m for m in scores if scores[m] >= least), key=lambda m: -scores[m])
            return Section(pick, name, count, alike, is_specific)
        heads = (model.name.partition(" w/")[0].partition(" with ")[0] for model in self._models)
        is_kin = any(set(stems(name)) <= set(stems(known)) for known in (self._unit.name, *heads))
        return Section(pick, name, count, []) if count and self._models and is_kin else None

    def is_like_a_model(self, pick: WrittenPick) -> bool:
        """Whether it shares a word with the unit, or a model's name, stat line or trait."""
        if pick.key:
            # It was a model in the data that the list is moved from.
            return True
        labels = (label for m in self._models for label in self._vocabulary.labels(m.chain))
        traits = (m.book.trait_name(trait) for m in self._models for trait in m.traits)
        names = (*self._own, *self._model_names, *labels, *traits)
        return any(overlap(pick.name, name) for name in names)

    def _may_be_model(self, pick: WrittenPick, after: WrittenPick | None) -> bool:
        if not (self._new_models and self._models and pick.count):
            return False
        if pick.count == self._size and not self._totals.sections and self.is_like_a_model(pick):
            return True
        heads_gear = pick.form is Form.BULLET and after is not None and after.form is Form.BULLET
        return bool(pick.options) or heads_gear

    def _take_option(
        self, pick: WrittenPick, name: str, count: int | None, section: Section | None
    ) -> bool:
        names, far = _alike(name, (*self._gear, *self._labels)), False
        if best_likeness(name, (*self._gear, *self._own)) < BARE:
            others = _alike(name, self._far - self._near.options)
            if max(others.values(), default=0) > max(names.values(), default=0):
                names, far = others, True
        if names:
            self._want(pick, names, far, count, section)
            return True
        number, bare = counted(name)
        return number is not None and self._take_option(pick, bare, number * (count or 1), section)

    def _want(
        self,
        pick: WrittenPick,
        names: dict[str, int],
        far: bool,
        count: int | None,
        section: Section | None,
    ) -> None:
        want = self._wants.get(frozenset(names))
        if want is None:
            is_basic = pick.name in self._wording.basic_gear
            want = self._wants[frozenset(names)] = WantedOption(names, far, is_basic=is_basic)
            self._totals.wants.append(want)
        is_echo = want.lines and any(line.form is Form.ASIDE for line in (pick, *want.lines))
        want.count += 0 if is_echo else count or 1
        want.exact &= count is not None
        want.lines.append(pick)
        if section:
            section.gear[want] += count or 1

    def _second_look(
        self, pick: WrittenPick, holder: WrittenPick | None, section: Section | None
    ) -> None:
        """At a name that matched nothing, now that the others have had their pick."""
        totals, unit = self._totals, self._unit
        traits = map(unit.book.trait_name, unit.traits)
        given = (*self._own, *self._near.groups, *self._model_names, *traits)
        if best_likeness(pick.name, given) >= BARE or _is_label(pick):
            totals.understood.append(pick)
        elif not (self._take_parts(pick, section) or self._take_nearest(pick, holder, section)):
            # Such as "(Aura)" after a name.
            is_tag = pick.form is Form.BRACKETED and holder is not None and bool(holder.count)
            is_plain = pick.points is None and not has_figure(pick.text)
            if is_plain and is_tag:
                totals.understood.append(pick)
            else:
                is_remark = is_plain and pick.form is Form.ASIDE
                (totals.remarks if is_remark else totals.unknown).append(pick)

    def _take_parts(self, pick: WrittenPick, section: Section | None) -> bool:
        """Reads "Axe and Shield" as two options."""
        parts = split_names(pick.name, self._gear | self._labels, self._wording.conjunctions)
        taken = [parts[1:] and self._take_option(pick, part, pick.count, section) for part in parts]
        for part, is_taken in zip(parts, taken, strict=True):
            if any(taken) and not is_taken:
                rest = WrittenPick(name=part, line=pick.line, count=pick.count)
                self._log.enter_below(pick, [rest])
                self._second_look(rest, None, section)
        return any(taken)

    def _take_nearest(
        self, pick: WrittenPick, holder: WrittenPick | None, section: Section | None
    ) -> bool:
        """The one option that is much like it, of those that the text does not name."""
        free = self._gear - {name for want in self._totals.wants for name in want.names}
        scores = {name: overlap(pick.name, name) for name in free}
        best = max(scores.values(), default=0)
        alike = [name for name in free if scores[name] == best > 0]
        if len(alike) != 1:
            return False
        is_close = best > 0.6 and resemblance(pick.name, alike[0]) >= _CLOSE_RESEMBLANCE
        if not (is_close or (pick.count and best > 0.5)):
            return False
        # After a label, the rest of the name goes without saying.
        is_value = best > 1 and holder is not None and _is_label(holder)
        self._want(pick, {alike[0]: BARE if is_value else PARTIAL}, False, pick.count, section)
        return True


def _is_label(pick: WrittenPick) -> bool:
    """As in "Mark: Red", or "Wizard [Level 2 Wizard]"."""
    return pick.count is None and any(
        value.form is not Form.BRACKETED or set(stems(pick.name)) < set(stems(value.name))
        for value in pick.inline
    )


def _names_wargear(name: str) -> bool:
    return "with" in stems(name) or name != without_asides(name)


def _model_likeness(name: str, model: EntryOffer) -> int:
    """A model also answers to the start of its name, and to its group's."""
    if score := likeness(name, model.name):
        return score
    wanted, own = stems(name), stems(model.name)
    starts = own[: len(wanted)] == wanted and own[len(wanted) :][:1] == ("with",)
    groups = (tuple(s for s in stems(group.name) if not s.isdigit()) for group in model.groups)
    return BARE if starts or wanted in groups else 0


def _alike(name: str, known: Iterable[str]) -> dict[str, int]:
    """Those that are the same name, or else the nearest to it."""
    known = list(known)
    scores = dict(zip(known, likenesses(name, known), strict=True))
    least = max(min(max(scores.values(), default=0), PLURAL), MISSPELT)
    return {other: score for other, score in scores.items() if score >= least}
