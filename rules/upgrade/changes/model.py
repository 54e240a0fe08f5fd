from typing import Literal

import msgspec

Kind = Literal["price", "added", "removed", "renamed", "limit", "stats", "rule", "other"]


class Change(msgspec.Struct, frozen=True):
    kind: Kind
    # What changed, after what holds it: "Havocs › Lascannon".
    subject: str
    text: str


class Section(msgspec.Struct, frozen=True):
    """The changes to one faction, or to something that all share."""

    title: str
    changes: tuple[Change, ...]
