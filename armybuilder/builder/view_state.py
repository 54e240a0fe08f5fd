"""Which parts of the builder are open. It travels in the address, so a reload keeps it."""

from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report

# As `into`: the catalogue offers detachments for the list itself.
THE_LIST = "*"


@dataclass(frozen=True)
class ViewState:
    # The ref of the unit or detachment whose panel is open.
    open: str = ""
    # The ref of the detachment that the catalogue adds to.
    into: str = ""
    # "1" to show what the data hides.
    hidden: str = ""
    # "1" to unfold the open unit's card, and the pairings that the data says nothing about.
    card: str = ""
    ties: str = ""
    # "1" to offer only what fits the points that are left.
    fits: str = ""
    # What the catalogue is searched for, and the faction whose detachments it offers.
    q: str = ""
    of: str = ""

    @classmethod
    def read(cls, data: QueryDict) -> "ViewState":
        return cls(**{field.name: data.get(field.name, "")[:200] for field in fields(cls)})

    def fields(self) -> dict[str, str]:
        return dict(vars(self))

    def query(self, **changes: Any) -> str:
        stated = {name: value for name, value in (vars(self) | changes).items() if value}
        return f"?{urlencode(stated)}" if stated else ""

    def target(self, report: Report) -> Node:
        """What the catalogue adds to: a detachment, or the root for the list itself."""
        chosen = report.tree.by_ref.get(self.into)
        if chosen and chosen.role is DETACHMENT:
            return chosen
        frames = (detachment for detachment in report.detachments if detachment.is_frame)
        return report.tree.root if self.into == THE_LIST else next(frames, report.tree.root)
