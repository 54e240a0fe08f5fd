"""The lines of an export's data file. Later releases must go on reading them."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec

from armybuilder.lists.collection import MAX_OWNED
from armybuilder.lists.results import Summary
from rules.catalogue.army_rules import CapRule

FORMAT = 1

Time = Annotated[datetime, msgspec.Meta(tz=True)]
Status = Literal["", "approved", "allowed", "refused", "sent-back"]
VersionNumber = Annotated[int, msgspec.Meta(ge=1, le=10**9)]


class _Record(msgspec.Struct, tag=str.lower, kw_only=True, omit_defaults=True):
    pass


class Head(_Record, tag="army-builder-export", kw_only=True):
    """The first line of each part."""

    format: int
    part: int
    # Hashes of the list files beside it, which say nothing that the export does not.
    list_files: list[str]


class End(_Record, kw_only=True):
    more: bool = False


class Account(_Record, kw_only=True):
    """For its holder to read. An import makes no account."""

    created: Time
    username: str = ""
    email: str = ""
    first_name: str = ""
    last_name: str = ""
    last_login: Time | None = None


class Document(msgspec.Struct, kw_only=True):
    """A list as the database has it, so that it goes out even if it cannot be opened."""

    game: str
    release: str
    format: int
    text: str


class Version(_Record, kw_only=True):
    """Belongs to the list above it."""

    number: VersionNumber
    created: Time
    kind: Annotated[str, msgspec.Meta(pattern=r"^[a-z-]{0,20}\Z")] = ""
    summary: str
    name: Annotated[str, msgspec.Meta(max_length=200)] = ""
    undo: VersionNumber | None = None
    redo: VersionNumber | None = None
    document: Document


class Link(msgspec.Struct, kw_only=True, omit_defaults=True):
    token: str
    created: Time
    version: VersionNumber | None = None
    revoked: Time | None = None


class OthersList(msgspec.Struct):
    """Finds another player's list without giving its id, which is its owner's address."""

    created: Time
    id_hash: str


class Battle(_Record, kw_only=True):
    example: str = ""
    others_list: OthersList | None = None
    updated: Time
    opponent: str = ""
    log: str
    document: Document
    opponent_list: Document | None = None
    set_aside: bool = False
    ended: Time | None = None
    summary: Summary | None = None


class List(_Record, kw_only=True):
    name: str
    created: Time
    updated: Time
    deleted: Time | None = None
    links: list[Link] = []
    newest: Version
    battle: Battle | None = None
    set_aside: list[Battle] = []


class Event(_Record, kw_only=True):
    name: str
    created: Time
    game: str
    release: str
    limit: Annotated[int, msgspec.Meta(ge=1, le=10**9)]
    rules: Annotated[list[CapRule], msgspec.Meta(max_length=50)] = []
    deadline: Time | None = None
    notes: str = ""
    expected: str = ""


class Decision(msgspec.Struct, kw_only=True, omit_defaults=True):
    created: Time
    judge: str
    summary: str
    status: Status = ""
    note: str = ""


class Attempt(msgspec.Struct, kw_only=True, omit_defaults=True):
    created: Time
    origin: str
    name: str
    text: str
    document: Document | None = None


class Entry(_Record, kw_only=True):
    """Belongs to the event above it."""

    origin: str
    name: str
    faction: str
    verdict: str
    reasons: list[tuple[Literal["error", "warning"], str]]
    text: str
    document: Document | None = None
    status: Status = ""
    note: str = ""
    extended: Time | None = None
    choices: dict[str, str] = {}
    attempts: Annotated[list[Attempt], msgspec.Meta(max_length=101)] = []
    decisions: Annotated[list[Decision], msgspec.Meta(max_length=500)] = []


class HandIn(_Record, kw_only=True):
    """A list at an event, for its player to read. An import hands in nothing."""

    event: str
    attempt: Attempt


class Holding(_Record, kw_only=True, tag="exclusion"):
    game: str
    entry: str
    name: str
    count: Annotated[int, msgspec.Meta(ge=0, le=MAX_OWNED)] = 0


Record = Account | List | Version | Battle | Event | Entry | HandIn | Holding
AnyRecord = Head | End | Record
