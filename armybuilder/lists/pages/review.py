"""The review of a text or a move, as rows with something to choose from."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.games import models
from rules.formats.text.review import (
    GUESSED,
    LEAVE_UNMATCHED,
    MATCHED,
    NOT_FOUND,
    NOTE,
    UNDERSTOOD,
    Candidate,
    Line,
    Review,
)

# Before a line's id, this makes the name of its field.
CHOICE = "line-"
_DEEPEST_SHOWN = 3
# How many names the pickers of one page offer beyond their candidates, to bound its size.
_MOST_OFFERED = 8_000


class Mark(NamedTuple):
    status: str
    word: str
    icon: str


_MARKS = {
    MATCHED: Mark(MATCHED, "Matched", "check"),
    GUESSED: Mark(GUESSED, "Guessed", "warning"),
    NOT_FOUND: Mark(NOT_FOUND, "Not found", "error"),
    NOTE: Mark(NOTE, "Note", "info"),
    UNDERSTOOD: Mark(UNDERSTOOD, "Read", "info"),
}


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    field: str
    line: Line
    mark: Mark
    depth: int
    # Values and their names. The value "" leaves the line to the matcher.
    options: list[tuple[str, str]]
    # The rest of what the data has in its place, for a line that was not found.
    others: list[Candidate]
    chosen: str
    # Whether it stays in sight when only the lines that need a look are shown.
    kept: bool


def _options(line: Line, chosen: str, others: list[Candidate]) -> list[tuple[str, str]]:
    settled = line.status == MATCHED and not line.candidates[1:]
    if not chosen and (settled or not (line.candidates or others)):
        return []
    current = line.match.key if line.match else LEAVE_UNMATCHED
    options = [*line.candidates, (LEAVE_UNMATCHED, "Leave unmatched")]
    return [("" if key == current and not chosen else key, name) for key, name in options]


def _is_ruler(line: Line) -> bool:
    return line.status == UNDERSTOOD and not any(map(str.isalnum, line.text))


def rows(review: Review, choices: dict[str, str]) -> list[Row]:
    kept: set[str] = set()
    above: list[Line] = []
    others: dict[str, list[Candidate]] = {}
    room = _MOST_OFFERED
    for line in review.lines:
        offered = line.offered if line.status == NOT_FOUND and room > 0 else []
        others[line.id] = [other for other in offered if other not in line.candidates]
        room -= len(offered)
        above[line.depth :] = [line]
        if line.status in (GUESSED, NOT_FOUND) or line.id in choices:
            kept.update(owner.id for owner in above)
    return [
        Row(
            id=f"line-{line.id.encode().hex()}",
            field=CHOICE + line.id,
            line=line,
            mark=_MARKS[line.status],
            depth=min(line.depth, _DEEPEST_SHOWN),
            options=_options(line, choices.get(line.id, ""), others[line.id]),
            others=others[line.id],
            chosen=choices.get(line.id, ""),
            kept=line.id in kept,
        )
        for line in review.lines
        if not _is_ruler(line)
    ]


def tallies(review: Review) -> list[tuple[Mark, int]]:
    numbers = Counter(line.status for line in review.lines)
    shown = (MATCHED, GUESSED, NOT_FOUND, *([NOTE] if numbers[NOTE] else []))
    return [(_MARKS[status], numbers[status]) for status in shown]


def game_options(games: list[models.Game]) -> list[tuple[str, str]]:
    """Slugs, each with a name that tells the game from its look-alikes."""
    names = [" · ".join(filter(None, (game.name, game.edition))) for game in games]
    return [
        (game.slug, f"{name} ({game.slug})" if names.count(name) > 1 else name)
        for game, name in zip(games, names, strict=True)
    ]
