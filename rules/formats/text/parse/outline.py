"""Reads the styles of other builders, which differ in punctuation more than in shape.

Only the data can tell a unit from a heading, a faction or a setting, so all of them come out as
units here.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.army.model import LONGEST_NAME, MOST_COUNT
from rules.catalogue.packs import pack_files
from rules.errors import InputError
from rules.formats.text.match.names import squeezed, stems
from rules.formats.text.parse.lines import LONGEST_LINE, MOST_NAMES, MOST_NESTING, TextLine
from rules.formats.text.parse.marks import header_numbers, section, unmarked
from rules.formats.text.parse.parsed_list import Said, Sketch, SketchForce, SketchPick
from rules.numbers import Number, parse_number, pretty


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_NUMBER = r"(\d{1,3}(?:[, ]\d{3})|\d{1,7}(?:\.\d{1,2})?)"
_POINTS = rf"{_NUMBER} ?(?:pts?|points?)\b\.?"
_PRICE = _pattern(
    rf" ?(?:[(\[](?:[^()\[\]]{{0,20}}, )?\+?{_POINTS}(?:, [^()\[\]]{{0,20}})?[)\]]"
    rf"|[(\[]{_NUMBER}[)\]](?=$|:)|(?:[-–—:,] | ){_POINTS}(?=$|:))"
)
_LEADING_PRICE = _pattern(rf"{_NUMBER}(?: ?pts?)? [-–—] ")
_TOTAL = _pattern(
    rf"(?:(?:total[a-z ]{{0,16}}|points):? ?)?[(\[]?{_NUMBER}(?: ?/ ?{_NUMBER})?"
    r" ?(?:pts?|points?)?[)\]]?"
)
_LIMIT = _pattern(rf"{_NUMBER} ?(?:points?|pts?) limit|\d ?/ ?{_NUMBER} ?(?:points?|pts?)$")
_TIMES = _pattern(r"(\d{1,9}) ?[x×] (.+)")
_TRAILING_TIMES = _pattern(r"(.+) [x×] ?(\d{1,9})")
_SIZE = _pattern(r"(\d{1,9}) (.+)")
_EACH_WITH = _pattern(r"(\d{1,9}) with (.+)")
_TAG = _pattern(r"[a-z]{2,12}\d{1,3}: ")
_FACTION = _pattern(r"(?:factions?(?: keywords?| used)?|army): ?(.+)")
_ON_UNIT = _pattern(r"(?:enhancements?|wargear|options?|upgrades?): ?(.+)")
_SMALL_PRINT = _pattern(
    r"(?:exported|created|generated) (?:with|by|using) |(?:app|data)(?: version)?: "
    r"|(?:auxiliaries|drops|wounds|models|units):? \d+$|[\W_]+$"
)
_SAID_AGAIN = _pattern(r"&|warlord|enhancement|number of|secondary|player|team")


def likely_game(lines: list[TextLine]) -> str:
    """What a text gives away about its game, for when none of the installed ones fits."""
    signs = ((file.title, _pattern(sign)) for file in pack_files() for sign in file.signs)
    return next((game for game, sign in signs if any(sign.search(n.text) for n in lines)), "")


def stated_price(text: str) -> Number | None:
    leading = _LEADING_PRICE.match(text)
    return _amount(leading[1]) if leading else _without_price(text)[1]


def stated_total(text: str) -> Number | None:
    return _amount(total[1]) if (total := _TOTAL.fullmatch(text)) else None


def is_small_print(text: str) -> bool:
    return bool(_SMALL_PRINT.match(text))


def walk_picks(picks: list[SketchPick]) -> Iterator[SketchPick]:
    for pick in picks:
        yield pick
        yield from walk_picks(pick.options)


def read_outline(lines: list[TextLine], headings: Iterable[str]) -> Sketch:
    reader = _Reader(headings)
    names = 0
    for line in lines:
        names += 1 + line.text.count(",") + line.text.count("(")
        if len(line.text) > LONGEST_LINE:
            raise InputError(f"Line {line.number} has over {pretty(LONGEST_LINE)} characters.")
        if names > MOST_NAMES:
            raise InputError(
                f"A pasted list can have at most {pretty(MOST_NAMES)} names. "
                "Paste one list at a time."
            )
    headers = header_numbers(lines)
    for index, line in enumerate(lines):
        if line.number in headers:
            reader.header(line._replace(text=line.text.strip("+ ") or line.text))
        elif _is_subtotal(line, section(lines, index)):
            reader.remark(line)
        else:
            reader.read(unmarked(line))
    return reader.finish()


def _is_subtotal(heading: TextLine, below: list[TextLine]) -> bool:
    """Whether a heading's price is that of the units under it, and so not a unit's own."""
    price = _without_price(heading.text)[1]
    prices = [_without_price(line.text)[1] or 0 for line in below if not line.bulleted]
    return bool(price) and (sum(prices) == price or (any(prices) and heading.text[1] == "#"))


def _amount(text: str | None) -> Number | None:
    return parse_number(re.sub("[, ]", "", text)) if text else None


def _count(digits: str, number: int) -> int:
    if int(digits) > MOST_COUNT:
        raise InputError(f"Line {number} has a count of over {pretty(MOST_COUNT)}.")
    return int(digits)


def _check_nesting(depth: int, number: int) -> None:
    if depth > MOST_NESTING:
        raise InputError(f"Options can nest at most {MOST_NESTING} deep: see line {number}.")


def _split(text: str, mark: str) -> list[str]:
    """Split at each mark that is outside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[()\[\]{re.escape(mark[0])}]", text):
        index, character = found.start(), found[0]
        depth = max(depth + (character in "([") - (character in ")]"), 0)
        if not depth and index >= start and text.startswith(mark, index):
            parts.append(text[start:index].strip())
            start = index + len(mark)
    return [*parts, text[start:].strip()]


def _without_price(text: str) -> tuple[str, Number | None, str]:
    """What comes before the price, the price, and what comes after it."""
    if not (price := _PRICE.search(text)) or not price.start():
        return text, None, ""
    amount = _amount(next(filter(None, price.groups())))
    return text[: price.start()], amount, text[price.end() :].lstrip(" :,-–")


def _items(text: str, number: int, each: int = 1, depth: int = 0) -> list[SketchPick]:
    """Names between commas. Their counts are for each of `each` models."""
    _check_nesting(depth, number)
    items: list[SketchPick] = []
    stack: SketchPick | None = None
    for part in filter(None, _split(text, ",")):
        part = re.sub(r"(?i)^and ", "", part)
        if shared := _EACH_WITH.fullmatch(part):
            each, part = _count(shared[1], number), shared[2]
            stack = SketchPick(name="", line=number, text=f"{each} with", count=each)
            items.append(stack)
        (stack.options if stack else items).append(_item(part, number, each, depth))
    return items


def _item(text: str, number: int, each: int, depth: int) -> SketchPick:
    name, points, rest = _without_price(text)
    name = f"{name} {rest}".strip()
    pick = SketchPick(name="", line=number, text=text, points=points)
    if times := _TIMES.fullmatch(name):
        pick.count, name = _count(times[1], number) * each, times[2]
    elif times := _TRAILING_TIMES.fullmatch(name):
        pick.count, name = _count(times[2], number) * each, times[1]
    if inside := re.fullmatch(r"([^(]+?) ?\((.*)\)", name):
        name, pick.options = inside[1], _items(inside[2], number, each, depth + 1)
    pick.name = name[:LONGEST_NAME]
    return pick


def _unit(line: TextLine) -> SketchPick:
    text, number = line.text, line.number
    text = text[tag.end() :] if (tag := _TAG.match(text)) else text
    if leading := _LEADING_PRICE.match(text):
        text = text[leading.end() :]
    head, points, rest = _without_price(text)
    if points is None or ("," in head and not text[len(head) :].lstrip().startswith(("(", "["))):
        mark = min((":", ",", " - ", " – "), key=lambda mark: len(_split(head + " ", mark)[0]))
        head, *others = _split(head + " ", mark)
        rest = (", " if mark == "," else f"{mark.rstrip()} ").join(filter(None, [*others, rest]))
        unit = _item(head, number, 1, 0)
    else:
        unit = SketchPick(name=head[:LONGEST_NAME], line=number)
        if times := _TIMES.fullmatch(unit.name):
            unit.count, unit.name = _count(times[1], number), times[2]
    unit.size, unit.count, unit.times = unit.count, None, unit.count is not None
    if unit.size is None and (size := _SIZE.fullmatch(unit.name)):
        unit.size, unit.name = _count(size[1], number), size[2]
    unit.name = unit.name or text[:LONGEST_NAME]
    unit.text, unit.points = line.text, _amount(leading[1]) if leading else points
    unit.options += _items(rest, number)
    return unit


def _options(line: TextLine) -> list[SketchPick]:
    if labelled := _ON_UNIT.fullmatch(line.text):
        return _items(labelled[1], line.number)
    head, *rest = _split(line.text, ":")
    if not rest or _EACH_WITH.match(head) or len(_split(head, ",")) > 1:
        return _items(line.text, line.number)
    holder = _item(head, line.number, 1, 0)
    holder.options += _items(": ".join(rest), line.number, holder.count or 1)
    return [holder]


class _Reader:
    def __init__(self, headings: Iterable[str]) -> None:
        self._headings = set(map(stems, headings))
        self._units: list[SketchPick] = []
        self._sketch = Sketch(forces=[SketchForce(name="", units=self._units)])
        # The unit being read and the options that lead down from it, each with its column.
        self._open: list[tuple[int, SketchPick]] = []
        self._tagged: dict[str, SketchPick] = {}
        self._warlord: tuple[str, SketchPick] | None = None

    def read(self, line: TextLine) -> None:
        self._note_limit(line)
        if self._is_remark(line):
            self.remark(line)
        elif self._is_option(line):
            self._add_options(line)
        else:
            for part in filter(None, line.text.split(" | ")):
                self._add_unit(line._replace(text=part))

    def _note_limit(self, line: TextLine) -> None:
        if limit := _LIMIT.search(line.text):
            self._sketch.limit = _amount(limit[1] or limit[2])

    def remark(self, line: TextLine) -> None:
        self._sketch.remarks.append(Said(name=line.text, line=line.number))
        self._open = []

    def _is_remark(self, line: TextLine) -> bool:
        if faction := _FACTION.fullmatch(line.text):
            self._sketch.faction, self._sketch.faction_line = faction[1], line.number
        elif total := _TOTAL.fullmatch(line.text):
            self._sketch.points = _amount(total[1])
            self._sketch.limit = _amount(total[2]) or self._sketch.limit
        elif not _SMALL_PRINT.match(line.text):
            return not line.bulleted and stems(line.text) in self._headings
        return True

    def header(self, line: TextLine) -> None:
        """The block between rows of plus signs, most of which the units say again."""
        self._note_limit(line)
        key, _, value = line.text.partition(":")
        if squeezed(key).startswith("detachment") and value.strip():
            # The detachment's own rule may follow in brackets.
            self._add_unit(line._replace(text=f"{key}: {value.partition('(')[0].strip()}"))
            self._open = []
            return
        if squeezed(key) == "warlord":
            self._warlord = value.strip(), SketchPick(name=key.title(), line=line.number)
        if self._is_remark(line) or not value.strip() or _SAID_AGAIN.match(key):
            self.remark(line)
        else:
            self._units.append(replace(_unit(line), in_header=True))
            self._open = []

    def _is_option(self, line: TextLine) -> bool:
        if not self._open:
            return False
        column, unit = self._open[0]
        if line.column > column:
            return line.bulleted or not _LEADING_PRICE.match(line.text)
        if _EACH_WITH.match(line.text) or _ON_UNIT.match(line.text):
            return True
        # Where the indents are lost, what has a count and no price goes on from the line above.
        follows = unit.points is not None and len(self._open) > 1 and not line.after_blank
        return follows and bool(_TIMES.match(line.text)) and not _PRICE.search(line.text)

    def _add_options(self, line: TextLine) -> None:
        column = max(line.column, self._open[0][0] + 1)
        while self._open[-1][0] >= column:
            self._open.pop()
        _check_nesting(len(self._open), line.number)
        options = _options(line)
        self._open[-1][1].options += options
        self._open += [(column, option) for option in options[-1:]]

    def _add_unit(self, line: TextLine) -> None:
        unit = _unit(line)
        self._units.append(unit)
        self._open = [(line.column, unit)]
        if tag := _TAG.match(line.text):
            self._tagged[squeezed(tag[0])] = unit

    def finish(self) -> Sketch:
        self._take_title()
        if self._warlord:
            named, option = self._warlord
            unit = self._tagged.get(squeezed(named.partition(":")[0]))
            said = {squeezed(pick.name) for pick in walk_picks(self._units)}
            if unit and squeezed(option.name) not in said:
                unit.options.append(option)
        return self._sketch

    def _take_title(self) -> None:
        """A line near the top that costs about as much as all the others may be the title."""
        priced = [unit for unit in self._units if unit.points and not unit.in_header]
        if len(priced) < 2 or priced[0].size or _LEADING_PRICE.match(priced[0].text):
            return
        first, *others = priced
        total = first.points or 0
        # The size of the battle may be among the others.
        prices = [unit.points or 0 for unit in others if not _is_battle_size(unit, total)]
        if first not in self._units[:3] or total * 10 < sum(prices) * 9:
            return
        self._sketch.title = _without_price(first.text)[0].strip(" -–")[:LONGEST_NAME]
        self._sketch.title_line = first.line


def _is_battle_size(said: SketchPick, total: Number) -> bool:
    return said.points is not None and not said.points % 250 and said.points * 10 >= total * 8


def lines_below(said: SketchPick) -> list[SketchPick]:
    return [option for option in said.options if option.line != said.line and option.name]


def as_unit(said: SketchPick) -> SketchPick:
    """A line that looked like an option, until what it was under turned out to be a heading."""
    said.times = said.times or bool(said.count)
    said.size, said.count = said.count or said.size, None
    if said.size is None and (sized := re.fullmatch(r"(\d{1,4}) (.+)", said.name)):
        said.size, said.name = int(sized[1]), sized[2]
    return said
