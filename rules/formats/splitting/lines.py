"""What each line is, as far as telling lists apart needs to know."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, takewhile

from rules.catalogue.keywords import key_of
from rules.formats.house_lines import HouseLines
from rules.formats.splitting.names import Known, Names
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.prices import stated_price, stated_total
from rules.formats.text.verdict_lines import VerdictLines
from rules.formats.text.write.parts import TIE_ARROW, TIE_LABELS


class Kind(Enum):
    # The first line of our own full text.
    OWN_HEADER = auto()
    PLAYER = auto()
    FACTION = auto()
    # A faction's name that is a unit's too, where the lines around it do not say which.
    EITHER = auto()
    # An army's points or limit, with other words.
    SIZE = auto()
    # Points alone, which can stand above a list or below it.
    TOTAL = auto()
    # An app's name or version.
    FOOTER = auto()
    RULER = auto()
    HEADING = auto()
    UNIT = auto()
    OPTION = auto()
    # "Label: value".
    FIELD = auto()
    # A verdict, a house rule, a join, a footnote or a sign-off, which belongs to the list above it.
    REMARK = auto()
    OTHER = auto()


NAMING_FACTION = (Kind.FACTION, Kind.EITHER, Kind.OWN_HEADER)


@dataclass(slots=True)
class ClassifiedLine:
    number: int
    text: str
    after_blank: bool
    kind: Kind = Kind.OTHER
    points: float = 0
    # A unit's name or a heading, for telling whether it comes again.
    key: str = ""
    # The factions that it names, and those that have a unit of its name.
    factions: int = 0
    offered_by: int = 0

    @property
    def is_fence(self) -> bool:
        """Whether it is the edge of a header's box."""
        return self.kind is Kind.RULER and self.text.startswith("+")

    @property
    def banner(self) -> str:
        """The words inside a ruler. Above a list's head, they are its player."""
        found = self.kind is Kind.HEADING and not self.points and _BANNER.fullmatch(self.text)
        return found[1] if found else ""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


PLAYER = _pattern(
    r"[+# ]*(?:player(?:['’]s)?(?: name| ?#?\d+)?(?: ?:| [-–—] )|name ?:) ?(.+?)[+# ]*"
)
_BANNER = re.compile(r"={3,} ([^=]+) ={3,}")
CREDIT = _pattern(r"\W*(?:exported|created|generated|made|built) (?:with|by|using|from|in) ")
OUT_OF = _pattern(r"\d ?/ ?\d[\d,. ]{2,6} ?(?:pts?|points?)\b")
_VERSION = _pattern(r"(?:app|data) ?: ?v?\d|.*\bversi[oó]n\b[^:]{0,20}: ?v?\d")
_OWN_HEADER = _pattern(r"army builder list(?::|$)")
_FACTION = _pattern(r"(?:army )?(?:factions?(?: keywords?| used)?|army|allegiance) ?: ?(.+)")
_LABEL = re.compile(r"([^:()\[\]]{1,40}?)(?: \([^()\d]*\))? ?:(?: |$)")
_REMARK = _pattern(r"\*\S|[†‡]|\W*(?:end of|notes?\b ?:|p\.?s\b|thanks|thank you|good luck)")
_TIE = _pattern(rf"(?:{'|'.join(TIE_LABELS.values())}): .*{TIE_ARROW}")
_LIMIT = _pattern(r"points limit: ")
_NUMBER = r"(?<![\d+])(\d{1,3}(?:[,. ]\d{3})(?!\d)|\d{1,7}(?!\d))"
_POINTS = _pattern(
    rf"{_NUMBER}(?: ?/ ?\d[\d,. ]{{0,7}})? ?(?:pts?|points?)\b(?! de )"
    rf"|(?:points|limit) ?: ?{_NUMBER}"
)
_TOTAL = _pattern(
    r"(?:(?:army |grand )?total(?: army)?(?: points| cost)?|points)?[\W\d]*(?:pts?|points?)?\W*"
)
_LEADING_PRICE = _pattern(r"\d+(?: ?pts?)? [-–—] ")
_BEFORE_NAME = _pattern(r"(?:[a-z]{2,12}\d{1,3}: |\d+[.)] |\d+(?: ?pts?)? [-–—] |\d+ ?[x×]? )*")
_AFTER_NAME = _pattern(r" ?[(\[:].*| [-–—] \d.*|(?: [x×]?\d+)+(?: ?pts?| points?)?$")
_COUNTED = _pattern(r"\d+ ?[x×] |\d+ with ")
_PARTS = re.compile(r" [-–—|·] |, |[()\[\]]")
_MAX_NAME_LENGTH = 200
# From here up, the points on a line that names no unit are an army's.
_MIN_ARMY = 1000
# A smaller number in a title is no price.
_MIN_UNIT = 20
_MAX_TITLE_LINES = 4
_MAX_LOOKED_AHEAD, _MAX_HEAD_LINES, _MAX_UNITS = 400, 40, 30
_BREAKS = (Kind.OWN_HEADER, Kind.PLAYER, Kind.FOOTER, Kind.TOTAL)


def read_line(said: TextLine, number: int, after_blank: bool, names: Names) -> ClassifiedLine:
    """As far as the line alone tells."""
    line = ClassifiedLine(number, said.text, after_blank)
    line.kind = _fixed_kind(said.text) or _kind(line, bool(said.bullet), names)
    return line


def _fixed_kind(text: str) -> Kind | None:
    if not any(map(str.isalnum, text)):
        return Kind.RULER
    if _OWN_HEADER.match(text):
        return Kind.OWN_HEADER
    if HouseLines().take(text) or VerdictLines().take(text):
        return Kind.REMARK
    if _REMARK.match(text) or _TIE.match(text):
        return Kind.REMARK
    if PLAYER.fullmatch(text[:_MAX_NAME_LENGTH]):
        return Kind.PLAYER
    is_credit = CREDIT.match(text) and not _POINTS.search(text)
    return Kind.FOOTER if is_credit or _VERSION.match(text[:_MAX_NAME_LENGTH]) else None


def _points(text: str) -> float:
    if not _LEADING_PRICE.match(text) and (found := _POINTS.search(text)):
        return int(re.sub(r"\D", "", found[1] or found[2]))
    return float(stated_price(text) or 0)


def _unit(text: str, names: Names) -> tuple[str, Known]:
    """A comma can be part of a name, or come before the options."""
    name = _AFTER_NAME.sub("", _BEFORE_NAME.sub("", text, count=1))
    if not (known := names.unit(name)).factions:
        name = re.split(", | [-–—] | with ", name)[0]
        known = names.unit(name)
    return key_of(name), known


def _kind(line: ClassifiedLine, bulleted: bool, names: Names) -> Kind:
    text = line.text[:_MAX_NAME_LENGTH].strip("+#= ")
    line.points = _points(text)
    if _TOTAL.fullmatch(text) and (total := line.points or stated_total(text)):
        line.points = float(total)
        return Kind.TOTAL
    if labelled := _FACTION.fullmatch(text):
        line.factions = _factions(labelled[1], names)
        return Kind.FACTION
    line.key, known = _unit(text, names)
    line.offered_by = known.factions
    if bulleted:
        return (
            Kind.UNIT if known.factions or (line.points and line.text[0].isdigit()) else Kind.OPTION
        )
    if _LEADING_PRICE.match(text):
        return Kind.UNIT
    is_counted, mark = bool(_COUNTED.match(text)), line.text.partition(" ")[0]
    if not (known.factions or is_counted) and names.is_heading(_AFTER_NAME.sub("", text)):
        return Kind.HEADING
    if mark == "++" or (mark == "#" and "++" in text + line.text[:5]):
        return Kind.SIZE if line.points else Kind.HEADING
    if mark.startswith("==") or re.fullmatch(r"\[[^]]+\]|\+ [^:]+ \+", line.text):
        return Kind.HEADING
    is_size = line.points >= _MIN_ARMY or bool(OUT_OF.search(text))
    is_pick = known.has_price or _BEFORE_NAME.sub("", text, count=1) != text
    if _LABEL.match(text) and not (is_pick or text.endswith(":")):
        line.factions = _factions(text, names) if ", " in text and not line.points else 0
        return Kind.SIZE if is_size else Kind.FACTION if line.factions else Kind.FIELD
    if mark == "+":
        return Kind.FIELD
    if known.factions and not OUT_OF.search(text):
        is_alone = text[0].isalpha() and not re.search(r"[,:]|\d$", text)
        line.factions = names.factions(text) if is_alone else 0
        return Kind.EITHER if line.factions else Kind.UNIT
    if is_counted:
        return Kind.UNIT if line.points else Kind.OPTION
    if factions := _factions(text, names):
        line.factions = factions
        return Kind.FACTION
    if mark.startswith("##") and line.points:
        return Kind.HEADING
    return Kind.SIZE if is_size else Kind.UNIT if line.points else Kind.OTHER


def _factions(text: str, names: Names) -> int:
    found = 0
    for part in {text, *_PARTS.split(_POINTS.sub("", text))}:
        if part.strip() and ":" not in part:
            found |= names.factions(part.strip())
    return found


def settle(lines: list[ClassifiedLine]) -> None:
    """Corrects the kinds that only the lines around can tell."""
    for index, line in enumerate(lines):
        if line.factions and not _FACTION.fullmatch(line.text.strip("+#= ")):
            line.kind = _faction_kind(lines, index)
    for index, line in enumerate(lines):
        if line.kind is Kind.FACTION or line.kind is Kind.EITHER:
            _find_title(lines, index)
    under_unit = False
    for index, line in enumerate(lines):
        if under_unit and _is_closing_limit(lines, index):
            line.kind = Kind.REMARK
        elif line.kind is Kind.OPTION and not under_unit:
            line.kind = Kind.OTHER
        elif line.kind is Kind.UNIT or line.kind in (*_BREAKS, Kind.FACTION, Kind.SIZE):
            under_unit = line.kind is Kind.UNIT


def _is_closing_limit(lines: list[ClassifiedLine], index: int) -> bool:
    """Whether it is the limit that stands between a list's last lines and its total."""
    line, below = lines[index], lines[index + 1 : index + 2]
    is_above_total = any(other.kind is Kind.TOTAL for other in below)
    return is_above_total and not line.after_blank and bool(_LIMIT.match(line.text))


def _units_below(lines: list[ClassifiedLine], index: int) -> list[ClassifiedLine]:
    """Down to where another list might begin."""
    units: list[ClassifiedLine] = []
    for place in range(index + 1, min(index + _MAX_LOOKED_AHEAD, len(lines))):
        line = lines[place]
        if len(units) == _MAX_UNITS or (not units and place - index > _MAX_HEAD_LINES):
            break
        if line.kind is Kind.UNIT:
            units.append(line)
        elif units and line.factions and not units[-1].offered_by:
            return units[:-1]  # which may be that list's title
        elif units and (line.kind in _BREAKS or _may_open(line)):
            break
    return units


def _may_open(line: ClassifiedLine) -> bool:
    return line.kind is Kind.FACTION or (line.kind is Kind.EITHER and line.after_blank)


def _is_army_price(line: ClassifiedLine, units: list[ClassifiedLine]) -> bool:
    below = sum(unit.points for unit in units)
    return line.points >= _MIN_ARMY or (len(units) > 1 and line.points >= 0.9 * below > 0)


def _faction_kind(lines: list[ClassifiedLine], index: int) -> Kind:
    line, units = lines[index], _units_below(lines, index)
    known = [unit.offered_by for unit in units if unit.offered_by]
    has_units = any(line.factions & offered_by for offered_by in known)
    if line.kind is Kind.FACTION:
        if line.points and not _is_army_price(line, units) and _is_unit_price(lines, index):
            return Kind.UNIT
        if has_units or not known:
            return Kind.FACTION
        return Kind.SIZE if line.points else Kind.OTHER
    if index == 0 or lines[index - 1].kind in (*_BREAKS, Kind.SIZE):
        return Kind.FACTION if has_units or not known else Kind.UNIT
    if line.points:
        is_sum = len(units) > 1 and line.points == sum(unit.points for unit in units)
        return Kind.FACTION if line.points >= _MIN_ARMY else Kind.EITHER if is_sum else Kind.UNIT
    below = lines[index + 1 : index + 2]
    if not has_units or below[0].kind in (*_BREAKS, Kind.RULER, Kind.OPTION):
        return Kind.UNIT
    if below[0].factions:
        # An army's name can have its chapter's below it.
        return Kind.EITHER if line.after_blank and not below[0].after_blank else Kind.UNIT
    if below[0].kind is Kind.SIZE and not below[0].after_blank:
        return Kind.FACTION
    near = reversed(lines[max(index - 40, 0) : index])
    above = list(islice((unit for unit in near if unit.kind is Kind.UNIT), 2))
    is_unlike = len(above + units[:2]) == 4 and all(unit.points for unit in above + units[:2])
    return Kind.FACTION if is_unlike else Kind.EITHER


def _is_unit_price(lines: list[ClassifiedLine], index: int) -> bool:
    """Whether a priced line is directly between a unit and its own options, or other units."""
    around = (*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2])
    is_inside = sum(line.kind in (Kind.UNIT, Kind.OPTION) for line in around) == 2
    return is_inside and around[1].kind is Kind.OPTION


def _find_title(lines: list[ClassifiedLine], faction: int) -> None:
    """A title can look like a unit, by a number or a price in it, or by its name."""
    near = range(faction - 1, max(faction - 1 - _MAX_TITLE_LINES, -1), -1)
    between = (Kind.OTHER, Kind.RULER, Kind.FIELD, Kind.SIZE)
    index = faction - 1 - len(list(takewhile(lambda n: lines[n].kind in between, near)))
    if index < 0 or (line := lines[index]).kind not in (Kind.UNIT, Kind.OPTION):
        return
    is_first = index == 0 or lines[index - 1].kind in _BREAKS
    is_apart = line.after_blank and line.points < _MIN_UNIT and index == faction - 1
    if line.kind is Kind.OPTION and index:
        is_apart &= lines[index - 1].kind is not Kind.OPTION and not lines[index - 1].after_blank
    is_sure = lines[faction].kind is Kind.FACTION
    is_priced = line.kind is Kind.UNIT and not _LEADING_PRICE.match(line.text)
    is_priced = is_priced and _is_army_price(line, _units_below(lines, faction))
    if is_priced and (not line.offered_by or (is_sure and is_first)):
        line.kind = Kind.SIZE
    elif (is_first and is_sure and index == faction - 1) or (
        not line.offered_by and (is_first or (is_apart and is_sure))
    ):
        line.kind, line.points = Kind.OTHER, 0
