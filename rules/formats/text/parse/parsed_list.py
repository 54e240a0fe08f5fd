"""What a text says about a list, before any of its names is looked up."""

from __future__ import annotations

from dataclasses import dataclass, field

from rules.army.model import Caption
from rules.army.plan import Plan
from rules.numbers import Number


@dataclass(kw_only=True, eq=False)
class Said:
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
class SketchPick(Said):
    """A unit or an option."""

    # In all, not per model of its parent. None means one for each.
    count: int | None = None
    # The number of models in a unit.
    size: int | None = None
    # Whether the size was written as "2x", which can count units too.
    times: bool = False
    # Whether a list that is being moved only claimed the size, and did not have the models.
    size_is_claimed: bool = False
    # A field of a header block, which needs no pick unless it is one of the data's settings.
    in_header: bool = False
    # The name of an option group or a slot that it is in, which tells namesakes apart.
    group: str = ""
    options: list[SketchPick] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class SketchForce(Said):
    """A detachment. With no name, it is whichever one suits its units."""

    faction: str = ""
    trait: str = ""
    units: list[SketchPick] = field(default_factory=list)
    forces: list[SketchForce] = field(default_factory=list)
    # What the player wrote on its slots, by the trait's name or id.
    captions: dict[str, Caption] = field(default_factory=dict)


@dataclass(kw_only=True, eq=False)
class Sketch:
    title: str = ""
    # The line of a title that is still among the units, since it may turn out to be one.
    title_line: int = 0
    # The line that gives `faction` after a label.
    faction_line: int = 0
    notes: str = ""
    game: str = ""
    faction: str = ""
    # The agreed points, and the limits in other cost types by their name or id.
    limit: Number | None = None
    limits: dict[str, Number] = field(default_factory=dict)
    # The total that the text states.
    points: Number | None = None
    triggers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    plan: Plan = field(default_factory=Plan)
    # New refs start here at the least, as the plan can name units that have left the list.
    serial: int = 1
    forces: list[SketchForce] = field(default_factory=list)
    # Lines that were understood and need no pick, such as headings and totals.
    remarks: list[Said] = field(default_factory=list)
    # True when the text says everything, so that no defaults are added.
    complete: bool = False
