"""The review of a text or a move, as rows with something to choose from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    Review,
    ReviewLine,
)

# Before a line's id, this makes the name of its field.
CHOICE = "line-"
_MAX_DEPTH_SHOWN = 3
# How many names the pickers of one page offer beyond their candidates, to bound its size.
_MAX_OFFERED = 8_000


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
class ReviewRow:
    id: str
    field: str
    line: ReviewLine
    mark: Mark
    depth: int
    # Values and their names. The value "" leaves the line to the matcher.
    options: list[tuple[str, str]]
    # The rest of what the data has in its place, for a line that was not found.
    others: list[Candidate]
    chosen: str
    # Whether it stays in sight when only the lines that need a look are shown.
    kept: bool
    # What stands beside a line that has nothing to choose from.
    outcome: str
    # Whether it belongs to a line that was not found, and so was not looked for.
    waits: bool


def _options(line: ReviewLine, chosen: str, others: list[Candidate]) -> list[tuple[str, str]]:
    # The candidates of a matched option are the models that share it, and no alternatives.
    settled = line.status == MATCHED and (line.kind == "option" or not line.candidates[1:])
    if not chosen and (settled or not (line.candidates or others)):
        return []
    current = line.match.key if line.match else LEAVE_UNMATCHED
    options = [*line.candidates, (LEAVE_UNMATCHED, "Leave unmatched")]
    return [("" if key == current and not chosen else key, name) for key, name in options]


def _is_ruler(line: ReviewLine) -> bool:
    return line.status == UNDERSTOOD and not any(map(str.isalnum, line.text))


def _outcome(line: ReviewLine, waits: bool) -> str:
    if line.match and line.candidates[1:]:
        return ", ".join(dict.fromkeys(name.rpartition(" › ")[2] for _, name in line.candidates))
    if line.match:
        return line.match.name
    if line.status == NOT_FOUND:
        return "Part of what was not found" if waits else "Nothing in the data is like it"
    return "Not part of the army" if line.status == NOTE else ""


def _repeats(row: ReviewRow, above: ReviewRow) -> bool:
    """A setting that is written as its value alone is two lines of a review, with one text."""
    return (
        all(r.line.status == MATCHED and not r.options for r in (row, above))
        and (row.line.number, row.depth, above.depth) == (above.line.number, 1, 0)
        and above.line.text.startswith(row.line.text)
        and not above.line.text.startswith(above.outcome)
    )


def rows(review: Review, choices: dict[str, str]) -> list[ReviewRow]:
    shown: list[ReviewRow] = []
    for row in _every_row(review, choices):
        if shown and _repeats(row, shown[-1]):
            shown[-1] = replace(shown[-1], outcome=f"{shown[-1].outcome}: {row.outcome}")
        elif not _is_ruler(row.line):
            shown.append(row)
    return shown


def _every_row(review: Review, choices: dict[str, str]) -> Iterator[ReviewRow]:
    kept: set[str] = set()
    waiting: set[str] = set()
    above: list[ReviewLine] = []
    others: dict[str, list[Candidate]] = {}
    room = _MAX_OFFERED
    for line in review.lines:
        offered = line.offered if line.status == NOT_FOUND and room > 0 else []
        others[line.id] = [other for other in offered if other not in line.candidates]
        room -= len(offered)
        above[line.depth :] = [line]
        if line.status == NOT_FOUND and any(owner.status == NOT_FOUND for owner in above[:-1]):
            waiting.add(line.id)
        if line.status in (GUESSED, NOT_FOUND) or line.id in choices:
            kept.update(owner.id for owner in above)
    for line in review.lines:
        yield ReviewRow(
            id=f"line-{line.id.encode().hex()}",
            field=CHOICE + line.id,
            line=line,
            mark=_MARKS[line.status],
            depth=min(line.depth, _MAX_DEPTH_SHOWN),
            options=_options(line, choices.get(line.id, ""), others[line.id]),
            others=others[line.id],
            chosen=choices.get(line.id, ""),
            kept=line.id in kept,
            outcome=_outcome(line, line.id in waiting),
            waits=line.id in waiting,
        )


def tallies(listed: list[ReviewRow]) -> list[tuple[Mark, int]]:
    numbers = Counter(row.line.status for row in listed if not row.waits)
    shown = (MATCHED, GUESSED, NOT_FOUND, *([NOTE] if numbers[NOTE] else []))
    return [(_MARKS[status], numbers[status]) for status in shown]


def game_options(games: list[models.Game]) -> list[tuple[str, str]]:
    """Slugs, each with a name that tells the game from its look-alikes."""
    names = [" · ".join(filter(None, (game.name, game.edition))) for game in games]
    return [
        (game.slug, f"{name} ({game.slug})" if names.count(name) > 1 else name)
        for game, name in zip(games, names, strict=True)
    ]
