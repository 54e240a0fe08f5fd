"""What a text says about a list, before any of its names is looked up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rules.army.battle_plan import BattlePlan
from rules.army.model import Caption
from rules.numbers import Number


class Form(Enum):
    """What the punctuation of a line suggests. The data has the last word."""

    PLAIN = auto()
    BULLET = auto()
    HEADING = auto()
    # "Label: value" in a block at the top.
    FIELD = auto()
    # One of several names on a line at the top.
    PIECE = auto()
    # Words after a unit's price, which may be an option or only a remark.
    ASIDE = auto()
    # In brackets after a name, of which it may be a part.
    BRACKETED = auto()
    # One of our own headings for a detachment.
    SECTION = auto()
    # It gives the total and the limit, so it is the list's name.
    TITLE = auto()


@dataclass(kw_only=True, eq=False)
class Written:
    """One name in a text."""

    name: str
    # The number of its line, from 1, and the words to show for it. They default to its name.
    line: int = 0
    text: str = ""
    # The data's own path, which is tried before the name.
    key: str = ""
    # What joins and carried_by call it. The list keeps it as the ref.
    ref: str = ""
    label: str = ""
    notes: str = ""
    points: Number | None = None
    joins: str = ""
    carried_by: str = ""
    # The refs that it is tied to in other ways, by the id of the association.
    ties: list[tuple[str, str]] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class WrittenPick(Written):
    """A unit or an option."""

    # In all, not per model of its parent. None means one for each.
    count: int | None = None
    # The number of models in a unit.
    size: int | None = None
    # Whether the size was written as "2x", which can count units too.
    times: bool = False
    # Whether a list that is being moved only claimed the size, and did not have the models.
    size_is_claimed: bool = False
    # How many such units there are, where that is written beside the size.
    copies: int | None = None
    # What a header calls the unit, such as "Char1".
    tag: str = ""
    # The name of an option group or a slot that it is in, which tells namesakes apart.
    group: str = ""
    form: Form = Form.PLAIN
    # Of a section: how many others it is inside, and its faction and trait.
    depth: int = 0
    facts: list[str] = field(default_factory=list)
    options: list[WrittenPick] = field(default_factory=list)

    @property
    def is_bare(self) -> bool:
        """Whether it could as well be a title or a heading."""
        return self.points is None and self.size is None and self.count is None and not self.key

    @property
    def inline(self) -> list[WrittenPick]:
        return [option for option in self.options if option.line == self.line]

    @property
    def below(self) -> list[WrittenPick]:
        return [option for option in self.options if option.line != self.line]


@dataclass(kw_only=True, eq=False)
class WrittenDetachment(Written):
    """A detachment. With no name, it is whichever one suits its units."""

    faction: str = ""
    trait: str = ""
    units: list[WrittenPick] = field(default_factory=list)
    detachments: list[WrittenDetachment] = field(default_factory=list)
    # What the player wrote on its slots, by the trait's name or id.
    captions: dict[str, Caption] = field(default_factory=dict)


class Tie(NamedTuple):
    """Its ends are names, each with "#2" after it if it is the second of that name."""

    kind: str
    source: str
    target: str


@dataclass(kw_only=True, eq=False)
class ParsedList:
    title: str = ""
    # The line that gives `faction` after a label.
    faction_line: int = 0
    notes: str = ""
    game: str = ""
    faction: str = ""
    # The agreed points, and the limits in other cost types by their name or id.
    limit: Number | None = None
    limits: dict[str, Number] = field(default_factory=dict)
    # A round figure in the title, above what the units cost. It is the limit if nothing else is.
    round_figure: Number | None = None
    # The total that the text states.
    points: Number | None = None
    triggers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    plan: BattlePlan = field(default_factory=BattlePlan)
    # New refs start here at the least, as the plan can name units that have left the list.
    serial: int = 1
    detachments: list[WrittenDetachment] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    # A footnote, a sign-off or the like.
    asides: list[Written] = field(default_factory=list)
    # Lines that were understood and need no pick, such as headings and totals.
    remarks: list[Written] = field(default_factory=list)
    # True when the text says everything, so that no defaults are added.
    complete: bool = False


def walk_picks(picks: Iterable[WrittenPick]) -> Iterator[WrittenPick]:
    for pick in picks:
        yield pick
        yield from walk_picks(pick.options)


def walk_detachments(detachments: Iterable[WrittenDetachment]) -> Iterator[WrittenDetachment]:
    for detachment in detachments:
        yield detachment
        yield from walk_detachments(detachment.detachments)
