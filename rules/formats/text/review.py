"""What came of each line of a text, for a player to look over and correct."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.army.model import Army
from rules.catalogue.game import Game
from rules.tree.problems import Problem

MATCHED = "matched"
GUESSED = "guessed"
NOT_FOUND = "not-found"
# A heading, a total or the like, which needs no pick.
UNDERSTOOD = "understood"
# A footnote, a remark or the like, which is no part of the army.
NOTE = "note"

# The choice that keeps a line on the list as an unknown name.
LEAVE_UNMATCHED = "-"


class Candidate(NamedTuple):
    key: str
    name: str


@dataclass(kw_only=True)
class ReviewLine:
    # The same for the same text, whatever is chosen.
    id: str
    # The number of the text's line. Several options can share one.
    number: int
    text: str
    # "detachment", "unit", "option" or "other".
    kind: str
    # 0 for all but options.
    depth: int = 0
    status: str = UNDERSTOOD
    match: Candidate | None = None
    # What it could be, best first. The match is among them.
    candidates: list[Candidate] = field(default_factory=list)
    # For a line that was not found: all that the data has in its place, by name.
    offered: list[Candidate] = field(default_factory=list)


@dataclass(kw_only=True)
class Review:
    army: Army
    game: Game
    lines: list[ReviewLine]
    warnings: list[Problem] = field(default_factory=list)
