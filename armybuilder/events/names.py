"""Players' names, and who of those expected has no list."""

import re
from collections import Counter
from collections.abc import Iterable

from armybuilder.events.models import Entry, Verdict
from armybuilder.jobs.running import storable
from rules.army.model import MAX_NAME_LENGTH
from rules.errors import InputError
from rules.words import fold

_BULLET = re.compile(r"^\s*(?:\d{1,4}[.):\t]|[-*•])\s*")


def clean_name(typed: str) -> str:
    name = " ".join(storable(typed).split())
    if not name:
        raise InputError("Give a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    return name


def name_key(name: str) -> str:
    """The same for "Lee, Ann" and "ann lee"."""
    return " ".join(sorted(filter(None, map(fold, re.split(r"[\s,]+", name))))) or name


def expected_names(pasted: str) -> list[str]:
    lines = [line for line in pasted.splitlines() if line.strip()]
    if len(lines) == 1 and len(parts := re.split(r"[,;]", lines[0])) > 2:
        lines = parts
    names = (" ".join(_BULLET.sub("", line).split())[:MAX_NAME_LENGTH] for line in lines)
    return list(filter(None, names))


def missing(pasted: str, entries: Iterable[Entry]) -> list[str]:
    # A row that the organiser added is called "Player · List".
    present = Counter(
        name_key(entry.name.partition(" · ")[0])
        for entry in entries
        if entry.verdict != Verdict.MISSING
    )
    absent = []
    for name in expected_names(pasted):
        present[name_key(name)] -= 1
        absent += [name] * (present[name_key(name)] < 0)
    return absent
