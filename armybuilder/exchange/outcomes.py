"""What an import reports."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from armybuilder.jobs.running import storable

_MAX_NOTES = 5
_MAX_LENGTH = 500

Result = Literal["failed", "new", "known"]


class Outcome(msgspec.Struct, frozen=True):
    file: str
    result: Result
    notes: tuple[str, ...] = ()
    list_id: str = ""


def outcome(file: str, result: Result, notes: Sequence[str] = (), list_id: str = "") -> Outcome:
    """Cut to what a page shows, since names and notes quote the upload."""
    shown = [storable(note[:_MAX_LENGTH]) for note in notes[:_MAX_NOTES]]
    if more := len(notes) - len(shown):
        shown.append(f"And {more:,} more.")
    return Outcome(storable(file[:_MAX_LENGTH]), result, tuple(shown), list_id)


def urgency(found: Outcome) -> tuple[bool, ...]:
    """What needs attention comes first."""
    return found.result != "failed", not found.notes, found.result != "new"
