"""What an import reports."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import msgspec
from django.db import OperationalError

from armybuilder.jobs.running import storable
from rules.errors import InputError

_MAX_NOTES = 5
_MAX_LENGTH = 500

Result = Literal["failed", "new", "known"]


class ListImportOutcome(msgspec.Struct, frozen=True):
    file: str
    result: Result
    notes: tuple[str, ...] = ()
    list_id: str = ""


def outcome(
    file: str, result: Result, notes: Sequence[str] = (), list_id: str = ""
) -> ListImportOutcome:
    """Cut to what a page shows, since names and notes quote the upload."""
    shown = [storable(note[:_MAX_LENGTH]) for note in notes[:_MAX_NOTES]]
    if more := len(notes) - len(shown):
        shown.append(f"And {more:,} more.")
    return ListImportOutcome(storable(file[:_MAX_LENGTH]), result, tuple(shown), list_id)


@contextmanager
def noting_faults(notes: list[str], opening: str = "") -> Iterator[None]:
    """One list must not cost the player the others. A database that fails does end the import."""
    try:
        yield
    except OperationalError:
        raise
    except InputError as refusal:
        notes.append(f"{opening}{refusal}"[:_MAX_LENGTH])
    except Exception:
        logging.getLogger(__name__).exception("Something could not be imported")
        notes.append(f"{opening}Something went wrong on the server, whose log has the cause.")


def urgency(found: ListImportOutcome) -> tuple[bool, ...]:
    """What needs attention comes first."""
    return found.result != "failed", not found.notes, found.result != "new"
