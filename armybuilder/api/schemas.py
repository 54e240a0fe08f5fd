"""The shapes of the answers. The commands' own code makes them, and tests hold it to these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

Exact = Annotated[
    str, Field(pattern=r"^-?\d+(/\d+)?$", description="An exact fraction", examples=["5/6"])
]
Ref = Annotated[str, Field(description="A unit or a detachment of the list", examples=["u1"])]
Verdict = Annotated[
    Literal["legal", "needs review", "illegal"],
    Field(description="Needs review: no rule is known to be broken, but something is in doubt"),
]


class Error(BaseModel):
    error: str = Field(description="The cause, fit to show to a person")


class Index(BaseModel):
    version: int
    openapi: str = Field(description="The address of the OpenAPI schema")


class Release(BaseModel):
    id: str = Field(description="What a list file has as its `release`")
    number: int


class Game(BaseModel):
    slug: str
    name: str
    edition: str
    usual_limit: int | None
    release: Release = Field(description="The current one")


class Games(BaseModel):
    games: list[Game]


class Faction(BaseModel):
    key: str
    name: str
    missing: list[str] = Field([], description="Files that it draws on, if the game lacks any")


class GameDetail(Game):
    factions: list[Faction]


class Unit(BaseModel):
    id: str
    name: str
    slot: str
    points: float = Field(description="As it is first added to an empty list")
    unavailable: str = Field(description="Why an empty list cannot take it, or empty")
    unverified: str = Field(description="What the data's author was unsure of, or empty")


class Units(BaseModel):
    game: str
    release: str
    faction: Faction
    units: list[Unit]


class Problem(BaseModel):
    code: str = Field(examples=["over-limit"])
    severity: Literal["error", "warning", "info"]
    message: str
    refs: list[Ref]
    waived: bool = Field(False, description="Only there when true")


class Item(BaseModel):
    ref: Ref
    name: str
    points: float


class Check(BaseModel):
    """What `armybuilder check --json` prints, without `file`."""

    legal: bool = Field(description="Whether it has no error, waived or not")
    verdict: Verdict
    points: float
    costs: dict[str, float] = Field(description="The total of each cost type, by name")
    problems: list[Problem]
    items: list[Item]


class Arrival(BaseModel):
    refs: list[Ref]
    names: list[str]
    points: float
    by_turn: list[Exact]


class Host(Item):
    lost_by_turn: list[Exact]


class Damage(BaseModel):
    """What `armybuilder damage --json` prints."""

    wounds: dict[str, Exact] = Field(description="The chance of each number of wounds lost")
    slain: dict[str, Exact] = Field(description="The chance of each number of models slain")
    not_counted: list[str]


class Odds(BaseModel):
    """What `armybuilder odds --json` prints."""

    arrivals: list[Arrival]
    all_by_turn: list[Exact]
    points_by_turn: list[dict[str, Exact]] = Field(description="The chance of each total")
    hosts: list[Host]


class Edit(BaseModel):
    text: str
    points: float


class Shift(BaseModel):
    kind: Literal["points", "chance"]
    label: str
    before: Exact
    after: Exact


class Addition(BaseModel):
    entry: str
    name: str


class Move(BaseModel):
    kind: str
    ref: str
    key: str = ""
    step: int = 0
    to: str = ""
    kit: dict[str, Any] | None = None


class Proposal(BaseModel):
    edits: list[Edit]
    points: float
    legal: bool
    verdict: Verdict
    reason: str = Field(description="Why the verdict is not legal, in a few words, or empty")
    open_problems: int
    warnings: list[str] = Field(description="What the list would be warned of", default=[])
    odds: list[Shift]
    adds: list[Addition]
    moves: list[Move]


class Outcome(BaseModel):
    """What `armybuilder plan --json` prints, without `file` and `out`."""

    status: Literal["found", "unchanged", "conflict", "ran-out"]
    points: float
    limit: float | None
    proposals: list[Proposal]
    conflict: list[str] = Field(description="The rules that cannot be met together")
    proven: bool
    steps: int


ListFile = Annotated[dict[str, Any], Field(description="A list file, as `check` takes it")]


class Search(BaseModel):
    id: str
    url: str = Field(description="Ask here until `state` is done or failed")
    state: Literal["waiting", "running", "done", "failed"]
    percent: int | None
    outcome: Outcome | None
    list: ListFile | None = Field(description="The best proposal, as `plan --out` writes it")
    error: str | None


class SharedList(BaseModel):
    name: str
    game: str
    release: str
    faction: Faction
    limit: float | None
    check: Check
    list: ListFile
