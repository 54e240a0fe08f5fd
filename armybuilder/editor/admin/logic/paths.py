"""Reading and changing one part of a record, by a path such as "modifiers.0.conditions.1"."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

# The fields of a record that hold further parts.
BRANCHES = ("limits", "modifiers", "conditions", "where", "repeats", "info", "traits")


def join(path: str, *steps: str | int) -> str:
    return ".".join(map(str, (path, *steps) if path else steps))


def split(path: str) -> tuple[str, str, int]:
    """The path of the part around it, the field that it is in, and its place there."""
    *around, branch, place = path.split(".")
    return ".".join(around), branch, int(place)


def walk(part: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every part at any depth with its path, starting with this one."""
    yield path, part
    for branch in BRANCHES:
        if isinstance(members := getattr(part, branch, None), tuple):
            for place, member in enumerate(members):
                yield from walk(member, join(path, branch, place))


def part_at(record: Any, path: str) -> Any:
    if not path:
        return record
    around, branch, place = split(path)
    return getattr(part_at(record, around), branch)[place]


def spliced(record: Any, path: str, parts: tuple[Any, ...], width: int = 1) -> Any:
    """The record with `parts` in place of the `width` parts from `path` on."""
    around, branch, place = split(path)
    holder = part_at(record, around)
    members = getattr(holder, branch)
    holder = replace(holder, **{branch: (*members[:place], *parts, *members[place + width :])})
    return spliced(record, around, (holder,)) if around else holder
