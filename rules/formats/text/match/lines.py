"""Sorts the top-level lines of a text into units, settings, detachments, headings and notes."""

import re
from dataclasses import dataclass, field

from rules.army.model import JOINS
from rules.catalogue.book import Book
from rules.catalogue.offers import EntryOffer
from rules.formats.text.budget import READING
from rules.formats.text.match.adding_up import is_option_of
from rules.formats.text.match.army import ArmyBuilder
from rules.formats.text.match.factions import nearest_listing, pieces
from rules.formats.text.match.header import Header
from rules.formats.text.match.names import PLURAL, best_likeness, likeness
from rules.formats.text.match.settings import Settings
from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.parsed_list import Form, WrittenPick, walk_picks
from rules.formats.text.parse.prices import has_figure, without_price
from rules.tree.nodes import Node
from rules.tree.settings import offers_setting

_SENTENCE = re.compile(r"(?:\S+ ){7}|\S+ .*[.!?]$")
_GIVEN_TO = re.compile(r"(?i)(.+?) \(on (.+)\)")
_NEVER_UNITS = (Form.FIELD, Form.TITLE, Form.HEADING, Form.SECTION)


@dataclass
class _Attached:
    """The units under one heading for a unit and its leaders."""

    joiners: list[Node] = field(default_factory=list)
    host: Node | None = None


class LineSorter:
    def __init__(self, army: ArmyBuilder, lines: list[WrittenPick]) -> None:
        self._army, self._log, self._wording = army, army.log, army.wording
        self._lines = [part for line in lines for part in self._opened(line)]
        self._mark_fields()
        head = army.tree.game.heads[self._book.faction.key]
        self._header = Header(
            army.parsed, self._lines, army.tree.game, head, self._wording, self._is_unit
        )
        units = [
            line for line in self._lines if self._is_unit(line) and line not in self._header.lines
        ]
        self._is_priced = sum(line.points is not None for line in units) * 2 > len(units)
        self._last: WrittenPick | None = None
        self._attached: _Attached | None = None
        self._heading_line = -1

    @property
    def _book(self) -> Book:
        return self._army.detachments.book

    @property
    def _settings(self) -> Settings:
        return Settings(self._book, self._wording, self._army.detachments.shows)

    def _mark_fields(self) -> None:
        """Above a priced list, "Captain: Sam" is part of an event's header."""
        first = next((n for n, line in enumerate(self._lines) if line.points), 0)
        is_titled = any(line.form is Form.TITLE for line in self._lines)
        if is_titled or sum(bool(line.points) for line in self._lines) > 2:
            for line in self._lines[:first]:
                if line.is_bare and ":" in line.text and self._is_unit(line):
                    line.form = Form.FIELD

    def _is_in_the_game(self, line: WrittenPick) -> bool:
        """Whether some faction has a unit or a setting of about its name."""
        name = re.sub(r"[ –-]+\d+$", "", line.name)
        return nearest_listing(name, self._army.tree.game) is not None

    def _is_unit(self, line: WrittenPick) -> bool:
        READING.check()
        if line.form in _NEVER_UNITS and not self._log.choice(line):
            return False
        if line.is_bare and not line.below and self._is_heading(line):
            return False
        return any(
            not offers_setting(offer) for _, offer in self._army.roots.offers(self._book, line)
        )

    def _is_heading(self, line: WrittenPick) -> bool:
        """A pack's heading always is one. A slot's name is one unless a unit has just that name."""
        if line.size is not None or line.inline or self._log.choice(line):
            return False
        if line.name in self._wording.headings:
            return True
        slots = map(self._book.trait_name, self._book.slot_traits)
        offers = self._army.roots.offers(self._book, line)
        is_named = any(score > PLURAL for score, _ in offers)
        return not is_named and best_likeness(line.name, slots) >= PLURAL

    def _opened(self, line: WrittenPick) -> list[WrittenPick]:
        """The line, and those under it that are units and no options."""
        offers = self._army.roots.offers(self._book, line)
        is_heading = line.name in self._wording.headings or (line.is_bare and not offers)
        if is_heading or (not offers and self._holds_units(line)):
            units = [option for option in line.below if option.name]
            line.options = [option for option in line.options if option not in units]
            return [line, *(part for unit in units for part in self._opened(self._promoted(unit)))]
        found, below = [line], line.below
        if offers:
            line.options = line.inline
            for option in below:
                if self._is_own_unit(option, offers[0][1]):
                    found.append(self._promoted(option))
                    offers = self._army.roots.offers(self._book, option) or offers
                else:
                    found[-1].options.append(option)
        return found

    def _promoted(self, option: WrittenPick) -> WrittenPick:
        option.form = Form.PLAIN
        return items.as_unit(option)

    def _names_a_unit(self, option: WrittenPick) -> bool:
        name = items.as_unit(WrittenPick(name=option.name)).name
        return best_likeness(name, (offer.name for offer in self._book.units.leaves)) >= PLURAL

    def _holds_units(self, line: WrittenPick) -> bool:
        if line.form is not Form.PLAIN or line.points == 0:
            return False
        return sum(map(self._names_a_unit, line.below)) * 2 > len(line.below)

    def _is_own_unit(self, option: WrittenPick, above: EntryOffer) -> bool:
        is_apart = option.form is not Form.BULLET or option.points is not None
        if option.count and option.points is None and likeness(option.name, above.name):
            return False
        return is_apart and not is_option_of(above, option.name) and self._names_a_unit(option)

    def sort(self) -> None:
        for line in self._lines:
            self._take(line)
        self._close_attached()

    def _take(self, line: WrittenPick) -> None:
        READING.check()
        log, army = self._log, self._army
        if log.is_refused(line):
            army.keep_unknown(army.detachments.current, line)
        elif line.form is Form.FIELD:
            self._field(line)
        elif line.form is Form.SECTION:
            self._last = None
            if not army.detachments.take_section(line):
                self._pass_over(line)
        elif line in self._header.lines and not log.choice(line) and self._in_header(line):
            return
        elif self._is_unit(line):
            self._unit(line)
        elif not (self._heading(line) or self._setting(line) or self._detachment(line)):
            self._other(line)

    def _pass_over(self, line: WrittenPick) -> None:
        self._log.understood(line)
        self._log.absorb(walk_picks(line.inline))

    def _note(self, line: WrittenPick, keep: bool = True) -> None:
        self._pass_over(line)
        self._log.note(line)
        self._army.notes += [line.text] if keep else []

    def _field(self, line: WrittenPick) -> None:
        value = re.sub(r"^(?:&|[^:]*:) ?", "", line.text)
        if line.name in self._wording.commanders:
            self._army.announced.append((line.name.title(), value))
            self._pass_over(line)
        elif line.name in self._wording.labels and (given := _GIVEN_TO.fullmatch(value)):
            self._army.announced.append((without_price(given[1])[0], given[2]))
            self._pass_over(line)
        elif line.name in self._wording.labels or self._wording.is_remark(line.name):
            self._pass_over(line)
        elif self._setting(line):
            return
        elif self._is_unlisted(unit := items.unit(TextLine(line.line, 0, value, "", False))):
            self._log.replace(line, [unit])
            self._army.keep_unknown(self._army.detachments.current, unit)
        elif value:
            self._note(line, keep=False)
        else:
            self._pass_over(line)

    def _is_unlisted(self, unit: WrittenPick) -> bool:
        """Whether a header gives a priced unit that no line below it does."""
        is_unit = bool(unit.points) and self._is_in_the_game(unit)
        return is_unit and not any(likeness(unit.name, line.name) for line in self._lines)

    def _in_header(self, line: WrittenPick) -> bool:
        """Takes a title, or a line that names the faction and perhaps more."""
        header, text = self._header, without_price(line.text)[0]
        is_title = header.is_title(line)
        whole = header.is_name(text)
        if line.points and not (whole or header.is_total(line)) and self._is_in_the_game(line):
            return False
        if not (whole or is_title) and (self._settings.find(line.text) or self._is_heading(line)):
            return False
        if is_title and line.inline and ":" in text and self._setting(line):
            return True
        parts = pieces(text)
        if not (is_title or whole or (any(map(header.is_name, parts)) and parts[1:])):
            return False
        if is_title and line.form is not Form.TITLE and self._army.detachments.find(line.name)[1]:
            return False
        self._pass_over(line)
        is_field = ":" in text and line.is_bare and line.form is not Form.TITLE
        rest = [] if whole else [part for part in parts if not header.is_name(part)]
        if whole or (len(rest) < len(parts) and line.form is not Form.TITLE):
            rest = [part for part in rest if not self._piece(line, part)]
            header.take_title(line, "" if line.form is Form.HEADING else " - ".join(rest))
        elif self._army.parsed.title or is_field or header.is_above_title(line):
            header.take_figure(line)
            self._note(line, keep=False)
        else:
            header.take_title(line, line.name if line.form is Form.TITLE else text)
        return True

    def _piece(self, line: WrittenPick, text: str) -> bool:
        """Whether a part of the faction's line is a setting or a detachment."""
        if setting := self._settings.find(text):
            self._army.add_setting(setting, line, priced=False)
            return True
        return self._army.detachments.find(text)[1] is not None

    def _unit(self, line: WrittenPick) -> None:
        wording = self._wording
        roles = [pick for pick in walk_picks(line.options) if pick.name in wording.role_labels]
        is_host = any(value.name in wording.host_roles for role in roles for value in role.options)
        for holder in walk_picks([line]):
            # Lines that lost their indent may have ended up under the role.
            holder.options = [
                kept for o in holder.options for kept in (o.below if o in roles else [o])
            ]
        for role in roles:
            self._pass_over(role)
        node = self._army.add_unit(line)
        self._last = line
        if (group := self._attached) and node:
            if roles and not is_host:
                group.joiners.append(node)
            elif group.host is None:
                group.host = node
            elif is_host or not group.joiners:
                group.joiners, group.host = [*group.joiners, group.host], node
                self._close_attached()

    def _close_attached(self) -> None:
        if (group := self._attached) and group.host:
            self._army.ties += [(JOINS, joiner, group.host) for joiner in group.joiners]
        self._attached = None

    def _heading(self, line: WrittenPick) -> bool:
        is_numbered = any(map(str.isdigit, line.text))
        is_attached = is_numbered and line.name in self._wording.attached_headings
        if not (is_attached or self._is_heading(line)):
            return False
        if self._army.detachments.find(self._wording.translated(line.name))[0] > PLURAL:
            return False
        self._close_attached()
        self._attached, self._last = _Attached() if is_attached else None, None
        self._heading_line = line.line
        if line.name in self._wording.headings:
            self._army.detachments.leave_child()
        self._pass_over(line)
        return True

    def _setting(self, line: WrittenPick) -> bool:
        army = self._army
        if line.size is not None and not army.roots.offers(self._book, line):
            return False
        is_labelled = line.inline or " - " in line.name or line.text.endswith((":", " -"))
        is_named = line.form is not Form.FIELD and bool(army.roots.offers(self._book, line))
        if is_named and not is_labelled:
            army.add_unit(line)
            return True
        if self._last and self._is_option(line, self._last):
            return False
        if setting := self._settings.find(line.text):
            self._log.absorb(walk_picks(line.inline))
            army.add_setting(setting, line, priced=True)
            return True
        return is_named and army.add_unit(line) is not None

    def _detachment(self, line: WrittenPick) -> bool:
        if self._wording.is_remark(line.name) and line.inline:
            return False
        if not self._army.detachments.take(line, self._wording.translated(line.name)):
            return False
        self._close_attached()
        self._last = None
        if line.form is Form.HEADING:
            self._log.absorb(walk_picks(line.inline))
            if line in self._header.lines:
                self._header.take_figure(line)
        else:
            for option in [o for o in line.inline if o.name]:
                self._take(self._promoted(option))
        return True

    def _as_options(self, line: WrittenPick) -> list[WrittenPick]:
        return items.options(TextLine(line.line, 0, line.text, "", False))

    def _is_option(self, line: WrittenPick, unit: WrittenPick) -> bool:
        """Whether a line that lost its bullet belongs to the unit above it."""
        offer = self._army.roots.offers(self._book, unit)[0][1]
        label, _, value = line.text.partition(":")
        if (line.inline and line.name in self._wording.labels) or (
            value and label in self._wording.labels
        ):
            return True
        picks = list(walk_picks(self._as_options(line)))
        # A priced line that is no option is a unit that the data lacks, whatever options it has.
        is_labelled = ":" in without_price(line.text)[0]
        picks = picks if line.points is None or is_labelled else picks[:1]
        names = (self._wording.translated(pick.name) for pick in picks)
        is_gear = (
            line.times and line.points is None and unit.points is not None and bool(unit.below)
        )
        return is_gear or any(name and is_option_of(offer, name) for name in names)

    def _other(self, line: WrittenPick) -> None:
        army, header = self._army, self._header
        is_plain = line.points is None and line.size is None and not has_figure(line.text)
        is_pick = self._is_in_the_game(line)
        if self._last and self._is_option(line, self._last):
            self._demote(line, self._last)
        elif (
            self._wording.is_remark(line.text)
            or line.form is Form.HEADING
            or (is_plain and header.is_name(line.name))
        ):
            self._pass_over(line)
        elif line.points is None and army.detachments.is_bought_whole:
            # Its price covers all that it comes with, which the data need not list.
            self._pass_over(line)
        elif header.is_limit(line) and not is_pick:
            army.parsed.limit = army.parsed.limit or line.points
            self._pass_over(line)
        elif header.is_late_title(line) and not is_pick:
            header.take_title(line, without_price(line.text)[0])
            self._pass_over(line)
        elif is_plain and self._is_remark(line):
            is_top = line in header.lines
            self._note(line, keep=not (is_top and ":" in line.text))
            if is_top and not _SENTENCE.match(line.text) and ":" not in line.text:
                army.strays.append(line)
        else:
            army.keep_unknown(army.detachments.current, line)
            self._last = None

    def _is_remark(self, line: WrittenPick) -> bool:
        if line.form is Form.PIECE:
            return False
        is_top = line in self._header.lines
        if (is_top and ":" in line.text) or _SENTENCE.match(line.text):
            return True
        # Apps give no price for what is free, such as terrain or a lore.
        is_under_heading = line.line == self._heading_line + 1 and not is_top
        return self._is_priced and not (is_under_heading or self._is_in_the_game(line))

    def _demote(self, line: WrittenPick, unit: WrittenPick) -> None:
        options = self._as_options(line)
        self._log.replace(line, options)
        unit.options += [*options, *line.below]
