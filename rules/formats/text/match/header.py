"""The lines above a list's first unit: its title, its faction, its total and its limit."""

from collections.abc import Callable

from rules.army.model import MAX_NAME_LENGTH
from rules.catalogue.game import FactionHead, Game
from rules.formats.text.match.factions import names_part_of, naming, pieces
from rules.formats.text.match.names import likeness
from rules.formats.text.match.wording import Wording
from rules.formats.text.parse.parsed_list import Form, ParsedList, WrittenPick
from rules.formats.text.parse.prices import without_price
from rules.numbers import Number

_MAX_LINES = 40
# Agreed limits are multiples of this.
_ROUND = 250


class Header:
    def __init__(
        self,
        parsed: ParsedList,
        lines: list[WrittenPick],
        game: Game,
        head: FactionHead,
        wording: Wording,
        is_unit: Callable[[WrittenPick], bool],
    ) -> None:
        self._parsed, self._lines, self._game, self._head = parsed, lines, game, head
        self._wording, self._is_unit = wording, is_unit
        self._faction_at = self._find_faction()
        # All that come before the first unit.
        self.lines: list[WrittenPick] = []
        for place, line in enumerate(lines):
            if line.form is Form.SECTION or (place > self._faction_at and is_unit(line)):
                break
            self.lines.append(line)

    def _rest(self, line: WrittenPick) -> Number:
        """What the units after a line are said to cost."""
        after = self._lines[self._lines.index(line) + 1 :]
        priced = [o for o in after if o.points and o.form is Form.PLAIN]
        return sum(o.points or 0 for o in priced if self._is_unit(o) or not self._is_round(o))

    @staticmethod
    def _is_round(line: WrittenPick) -> bool:
        return bool(line.points and line.points % _ROUND == 0 and line.points >= 2 * _ROUND)

    def is_total(self, line: WrittenPick) -> bool:
        """Whether its price is about that of the whole list."""
        return bool(line.points and not line.size and line.points * 10 >= self._rest(line) * 9 > 0)

    def _find_faction(self) -> int:
        """The place of the line that names the faction. A list can be named after a unit."""
        top = self._lines[:_MAX_LINES]
        if self._parsed.faction_line:
            above = [line for line in top if line.line < self._parsed.faction_line]
            return len(above) - 1 if sum(map(self._is_unit, above)) < 2 else -1
        for place, line in enumerate(top):
            could_head = line.size is None and (line.points is None or self.is_total(line))
            if self._is_unit(line) and (line.inline or not could_head):
                return -1
            is_limit = line.points is not None and self._is_round(line)
            if (could_head or is_limit or not self._is_unit(line)) and self.names_faction(line):
                return place
            if self._is_unit(line) and (line.below or place):
                return -1
        return -1

    def names_faction(self, line: WrittenPick) -> bool:
        said = " - ".join(map(self._wording.translated, pieces(without_price(line.text)[0])))
        return bool(naming(said, self._head) or naming(line.name, self._head))

    def is_title(self, line: WrittenPick) -> bool:
        if line not in self.lines:
            return False
        place = self.lines.index(line)
        if line.form is Form.TITLE or place < self._faction_at:
            return True
        if self._parsed.faction_line:
            return line.line < self._parsed.faction_line
        is_first = self._faction_at < 0 and not place
        return is_first and (line.is_bare or self.is_total(line))

    def is_late_title(self, line: WrittenPick) -> bool:
        """An app's title, under a team's header that has named the faction already."""
        named = (other for other in self.lines if other.line > line.line)
        return line in self.lines and self.is_total(line) and any(map(self.names_faction, named))

    def is_above_title(self, line: WrittenPick) -> bool:
        """As an event's header is. An app's title has the total on its line."""
        above = self._lines[: max(self._faction_at, 0)]
        titles = [o for o in above if o.form is Form.TITLE or self.is_total(o)]
        return bool(titles) and line.line < titles[0].line

    def is_name(self, piece: str) -> bool:
        """Whether it is a name of the game or of one of its factions."""
        name, game = self._wording.translated(piece), self._game
        if any(names_part_of(name, head) for head in (self._head, *game.factions)):
            return True
        return bool(likeness(name, game.info.name))

    def take_title(self, line: WrittenPick, title: str) -> None:
        self._parsed.title = self._parsed.title or title.strip(" -–")[:MAX_NAME_LENGTH]
        self.take_figure(line)

    def take_figure(self, line: WrittenPick) -> bool:
        """A price up here is the total, or the limit if it is round and the units cost less."""
        parsed = self._parsed
        if not line.points or not (self.is_total(line) or self._is_round(line)):
            return False
        if self._is_round(line) and line.points > self._rest(line):
            parsed.round_figure = line.points
        else:
            parsed.points = parsed.points or line.points
        return True

    def is_limit(self, line: WrittenPick) -> bool:
        """Such as a battle size under a name of the player's own."""
        return line in self.lines and self._is_round(line) and self.is_total(line)
