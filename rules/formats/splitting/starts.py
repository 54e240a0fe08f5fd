"""Where a list ends and the next begins.

A gap is the lines between one unit, with its options, and the next. Blank lines and rulers say
little, since most styles have them inside a list. So each gap is weighed by what it holds, against
the list above it and the units below it. In doubt, it parts nothing.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from rules.formats.splitting.lines import NAMING_FACTION, OUT_OF, ClassifiedLine, Kind

_ALLIES = re.compile(
    r"\W*(?:ally|allies|allied(?: \w+){0,2})\b\W*(?:$|[-–—:|(\[\d])", re.IGNORECASE
)
_OPENERS = (Kind.OWN_HEADER, Kind.PLAYER, Kind.FACTION, Kind.EITHER, Kind.SIZE)
_SIGNS = (*_OPENERS, Kind.TOTAL, Kind.FOOTER, Kind.RULER)
_MAX_LOOKED_AHEAD = 30
# Allies are a smaller share than this of the army that takes them.
_ALLIED_SHARE = 0.6


@dataclass
class _Army:
    """What some lines in a row add up to."""

    # The lines above its first unit.
    head: list[ClassifiedLine] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    known: int = 0
    points: float = 0
    # The factions that offer every one of its known units.
    offered_by: int = -1
    # Whether its units stand in one block, with no ruler, heading or blank line among them.
    is_block: bool = True
    has_ruler: bool = False
    # Whether it has unknown lines among its units with no mark or price, as some options are.
    has_bare_lines: bool = False

    def add(self, lines: Iterable[ClassifiedLine]) -> "_Army":
        is_bare = False
        for line in lines:
            is_unit = line.kind is Kind.UNIT
            if self.units:
                self.has_bare_lines |= is_unit and is_bare and line.after_blank
                self.has_ruler |= line.kind is Kind.RULER
                self.is_block &= not line.after_blank and line.kind not in (
                    Kind.RULER,
                    Kind.HEADING,
                )
            elif not is_unit:
                self.head.append(line)
            if is_unit:
                self.units.append(line.key)
                self.points += line.points
                self.known += bool(line.offered_by)
                self.offered_by &= line.offered_by or -1
            # One that stands alone is a heading.
            is_bare = line.kind is Kind.OTHER and not line.after_blank
        return self

    def has(self, *kinds: Kind) -> bool:
        return any(line.kind in kinds for line in self.head)

    @property
    def has_faction(self) -> bool:
        return self.has(*NAMING_FACTION)

    @property
    def factions(self) -> int:
        found = 0
        for line in self.head:
            found |= line.factions if line.kind in (Kind.FACTION, Kind.EITHER) else 0
        return found

    @property
    def sizes(self) -> list[ClassifiedLine]:
        """The lines that state its points or its limit."""
        kinds = (Kind.SIZE, Kind.TOTAL, Kind.FACTION)
        return [line for line in self.head if line.points and line.kind in kinds]

    @property
    def stated(self) -> float:
        return min((line.points for line in self.sizes), default=0)

    @property
    def is_list(self) -> bool:
        is_named = self.has_faction or self.has(Kind.PLAYER)
        return len(self.units) + bool(self.known) + is_named >= 3

    @property
    def is_under_heading(self) -> bool:
        last = self.head[-1].kind if self.head else None
        return last is Kind.HEADING or (last is Kind.OTHER and self.has_faction)


class _Part(NamedTuple):
    """From a gap that holds a sign of a new list, to the next such gap."""

    start: int
    gap: list[ClassifiedLine]
    lines: list[ClassifiedLine]
    points: float


def starts(lines: list[ClassifiedLine]) -> Iterator[int]:
    """The index of each list's first line."""
    for start, end in pairwise((0, *_further_players(lines), len(lines))):
        yield from (start + index for index in _starts(lines[start:end]))


def _further_players(lines: list[ClassifiedLine]) -> Iterator[int]:
    """What stands between two players is the first one's list, though none of it is known."""
    is_open = False
    for index, line in enumerate(lines):
        if line.kind is Kind.UNIT:
            is_open = False
        elif _is_player(line):
            if is_open and lines[index - 1].kind is Kind.OTHER:
                yield index
            is_open = True


def _is_player(line: ClassifiedLine) -> bool:
    return line.kind is Kind.PLAYER and "player" in line.text.partition(":")[0].casefold()


def _starts(lines: list[ClassifiedLine]) -> Iterator[int]:
    yield 0
    gaps = list(_gaps(lines))
    ends = [start for start, _ in gaps] + [len(lines)]
    parts = [
        _Part(start, lines[start:unit], own, sum(n.points for n in own if n.kind is Kind.UNIT))
        for (start, unit), end in zip(gaps, ends[1:], strict=True)
        for own in [lines[start:end]]
    ]
    above = _Army().add(lines[: ends[0]])
    for index, part in enumerate(parts):
        ahead = parts[index : index + _MAX_LOOKED_AHEAD]
        ended = _ending(above, part)
        below = _Army().add(part.lines[ended:])
        is_named = below.has(Kind.OWN_HEADER) or _has_words(below)
        if (below.units or is_named) and _is_new(above, part.gap[:ended], below, ahead):
            cut = _cut(above, part.gap, ended)
            yield part.start + cut
            above = _Army().add(part.lines[cut:])
        else:
            above.add(part.lines)


def _has_words(army: _Army) -> bool:
    """Whether a player's line has something under it, and so is no signature."""
    return army.has(Kind.PLAYER) and army.head[-1].kind is Kind.OTHER


def _gaps(lines: list[ClassifiedLine]) -> Iterator[tuple[int, int]]:
    body = [index for index, line in enumerate(lines) if line.kind in (Kind.UNIT, Kind.OPTION)]
    for last, following in pairwise((*body, len(lines))):
        if any(line.kind in _SIGNS for line in lines[last + 1 : following]):
            yield last + 1, following


def _ending(above: _Army, part: _Part) -> int:
    """How many lines of the gap close the list above with its total or an app's footer."""
    ended, has_footer = 0, False
    for index, line in enumerate(part.gap):
        if line.kind in _OPENERS or line.is_fence:
            break
        if line.kind is Kind.FOOTER:
            ended, has_footer = index + 1, True
        elif line.kind is Kind.TOTAL and not ended and _is_own_total(above, part, index):
            ended = index + 1
        elif ended == index > 0 and (
            line.kind is Kind.REMARK
            or (line.kind is Kind.FIELD and not line.after_blank and not has_footer)
        ):
            ended += 1
    return ended


def _is_own_total(above: _Army, part: _Part, index: int) -> bool:
    line, before = part.gap[index], part.gap[:index]
    if not any(later.kind in (Kind.FACTION, Kind.EITHER) for later in part.gap[index:]):
        return True
    if above.stated:
        return "total" in line.text.casefold() and not line.text.startswith("+ ")
    if any(other.kind is Kind.OTHER and other.after_blank for other in before):
        return False
    return line.points == above.points or not (OUT_OF.search(line.text) or "(" in line.text)


def _is_new(above: _Army, ending: list[ClassifiedLine], below: _Army, ahead: list[_Part]) -> bool:
    if below.has(Kind.OWN_HEADER):
        return True
    if _has_player(above, below) and (above.is_list or above.has(Kind.PLAYER)):
        return True
    if not above.is_list:
        return False
    if any(line.kind is Kind.FOOTER for line in ending):
        return below.has_faction or len(below.units) + below.known > 1
    is_same = bool(above.factions & below.factions)
    has_limit = len(below.sizes) > 1 or any(OUT_OF.search(line.text) for line in below.sizes)
    if below.has(Kind.FACTION) and (has_limit or (is_same and below.sizes)):
        return True
    if _adds_up(above, ahead):
        return False
    if below.has(Kind.FACTION):
        for part in takewhile(_is_section, ahead[1:]):
            below.add(part.lines)
        return is_same or not _is_ally(above, below, has_ended=bool(ending))
    if below.has(Kind.EITHER):
        return bool(ending) or _is_faction_again(above, below)
    if len(below.units) + below.known < 2:
        return False
    if has_limit or _has_own_size(above, below, has_ended=bool(ending)):
        return True
    if below.has(Kind.HEADING) or (above.is_under_heading and below.has(Kind.OTHER)):
        return False
    if min(len(above.units), len(below.units)) < 2:
        return False
    if ending:
        return ending[0].points >= above.points / 2 or ending[0].kind is not Kind.TOTAL
    is_parted = below.has(Kind.RULER) and not above.has_ruler
    return is_parted and below.known > 0 and _is_other_army(above, below)


def _is_section(part: _Part) -> bool:
    return all(line.kind is Kind.RULER or line.kind not in _SIGNS for line in part.gap)


def _has_player(above: _Army, below: _Army) -> bool:
    """A mere "Name:" can be a unit's, unless the list above has one in its head."""
    players = [line for line in below.head if line.kind is Kind.PLAYER]
    if any(map(_is_player, players)):
        return True
    return bool(players) and above.has(Kind.PLAYER) and (players[0].after_blank or above.is_block)


def _adds_up(above: _Army, ahead: list[_Part]) -> bool:
    """Whether a stated total counts the units on both sides of the gap."""
    sums = list(accumulate((part.points for part in ahead), initial=above.points))[1:]
    for points, following in zip(sums, [*ahead[1:], None], strict=True):
        gap = following.gap if following else []
        totals = [above.stated, *(line.points for line in gap[:3] if line.kind is Kind.TOTAL)]
        if any(0 < above.points < 0.97 * total <= points <= 1.01 * total for total in totals):
            return True
        if any(line.kind in (Kind.FOOTER, Kind.PLAYER, Kind.OWN_HEADER) for line in gap):
            break
    return False


def _is_ally(above: _Army, below: _Army, has_ended: bool) -> bool:
    if above.points and below.points:
        is_small = below.points < _ALLIED_SHARE * above.points
    else:
        is_small = len(below.units) < _ALLIED_SHARE * len(above.units)
    if below.stated > 1.1 * below.points > 0:
        return False
    if any(_ALLIES.match(line.text) for line in below.head):
        return is_small or (len(below.units) < 5 and not has_ended)
    is_offered = bool(below.known and below.offered_by & above.factions)
    return is_small and is_offered and not has_ended


def _is_faction_again(above: _Army, below: _Army) -> bool:
    """Whether a line that could be a unit is the head of another list."""
    first = below.head[0]
    is_shared = not set(above.units).isdisjoint(below.units)
    own = above.offered_by if above.known and above.offered_by else above.factions
    if own and not any(line.offered_by & own for line in below.head):
        return True
    if below.has(Kind.SIZE) or (above.points and not below.points and len(below.units) > 2):
        return True
    if below.has(Kind.RULER):
        return len(below.units) > 1 and not (above.has_ruler or below.has(Kind.HEADING))
    if not any(line.after_blank for line in below.head):
        return len(set(above.units[:2])) == 2 and above.units[:2] == below.units[:2]
    if first.kind is Kind.HEADING or (first.kind is Kind.OTHER and above.is_under_heading):
        return False
    if not above.is_block:
        return above.units[0] == below.units[0] and above.has_faction
    return is_shared or first.kind is Kind.OTHER or len(above.units) > 2


def _has_own_size(above: _Army, below: _Army, has_ended: bool) -> bool:
    """One line with an army's points, which could also head a detachment or a section."""
    if not below.sizes or (above.has_faction and below.sizes[0].key not in _keys(above)):
        return has_ended and bool(below.sizes)
    is_marked = "++" in below.sizes[0].text
    is_full = above.points >= 0.75 * above.stated > 0
    return has_ended or (is_full and (not is_marked or below.sizes[0].key in _keys(above)))


def _keys(army: _Army) -> set[str]:
    return {line.key for line in army.sizes}


def _is_other_army(above: _Army, below: _Army) -> bool:
    """With only a ruler to go by. The sections of one list share a faction, and seldom a unit."""
    if above.offered_by and below.offered_by and not above.offered_by & below.offered_by:
        return True
    if above.has_faction:
        return above.units[0] == below.units[0]
    return not set(above.units).isdisjoint(below.units)


def _cut(above: _Army, gap: list[ClassifiedLine], ended: int) -> int:
    """The index in the gap of the new list's first line."""
    for index, line in enumerate(gap):
        if line.kind is Kind.OWN_HEADER:
            return next((n for n in range(index) if gap[n].kind is Kind.PLAYER), index)
    opener = next((line for line in gap[ended:] if line.kind in _OPENERS or line.is_fence), None)
    if ended and not (opener and opener.kind is Kind.PLAYER):
        return ended
    return ended + _title_start(above, gap[ended:])


def _title_start(above: _Army, gap: list[ClassifiedLine]) -> int:
    """Goes up from the first line that surely opens a list, over its title."""
    kinds = (*_OPENERS, Kind.TOTAL)
    start = next((n for n, line in enumerate(gap) if line.kind in kinds or line.is_fence), None)
    if start is None:
        return max(n for n, line in enumerate(gap) if line.kind is Kind.RULER)
    if gap[start].kind is Kind.PLAYER and not gap[start].after_blank:
        paragraph = [n for n in range(start) if gap[n].after_blank]
        is_head = paragraph and all(n.kind is Kind.FIELD for n in gap[paragraph[-1] : start])
        return paragraph[-1] if is_head else start
    # The lines that touch the last unit are its list's, unless that has a price on every unit.
    apart = next(
        (n for n, line in enumerate(gap) if line.after_blank or line.kind is Kind.RULER), len(gap)
    )
    has_title = gap[start].kind in (Kind.SIZE, Kind.PLAYER)
    while start:
        line, is_touching = gap[start - 1], start - 1 < apart
        if line.banner:
            return start - 1
        if line.kind is Kind.RULER:
            is_inner = start > 1 and gap[start - 2].kind is Kind.OTHER
            if line.after_blank or gap[start].after_blank or has_title or not is_inner:
                break
        elif line.kind is Kind.FIELD:
            if is_touching or gap[start].after_blank:
                break
        elif line.kind is not Kind.OTHER:
            if not (_ALLIES.match(line.text) and line.kind is Kind.HEADING):
                break
        elif is_touching and not _may_be_title(above, gap, start - 1, has_title):
            break
        has_title |= line.kind is Kind.OTHER
        start -= 1
    return start


def _may_be_title(above: _Army, gap: list[ClassifiedLine], index: int, has_title: bool) -> bool:
    if above.has_bare_lines or (index and gap[index - 1].kind is Kind.HEADING):
        return False
    return bool(above.points) and not (has_title and gap[index + 1].after_blank)
