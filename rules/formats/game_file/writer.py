"""A game as files in the exact long form, which read back to the same release."""

import io
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any

import yaml

from rules.catalogue.data import Faction
from rules.catalogue.game import GameData
from rules.catalogue.release import to_plain
from rules.formats.game_file.document import MAX_BYTES, MAX_VALUES, count_values
from rules.words import slug

FORMAT = 1

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_RESOLVER = yaml.resolver.Resolver()
# No value is folded, so a change to one is a change to one line.
_WIDTH = 2**30
_MAX_INLINE_LENGTH = 60
_MAX_FILE_NAME_LENGTH = 50
_FIRST_KEYS = ("key", "name", "id", "kind", "type")
_LAST_KEYS = ("entries", "extra")
# The game's own file, and names that Windows keeps for devices.
_TAKEN = (
    "game",
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)),
)


def write_game(data: GameData) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    rules = to_plain(data.rules)
    top = {
        "format": FORMAT,
        "exported": True,
        "exact": True,
        **to_plain(data.info),
        "faction_order": [faction.key for faction in data.factions],
        "rules": rules.get("rules", []),
        "rule_traits": rules.get("traits", []),
    }
    taken = set(_TAKEN)
    first, *rest = _parts(data.system, top, "system")
    yield "game.yaml", first
    for part in rest:
        yield _file_name("system", taken), part
    for faction in data.factions:
        for part in _parts(faction, {"exact": True}):
            yield f"factions/{_file_name(faction.name, taken)}", part


def _file_name(name: str, taken: set[str]) -> str:
    stem = slug(name)[:_MAX_FILE_NAME_LENGTH] or "faction"
    free = next(s for n in count(1) if (s := f"{stem}-{n}" if n > 1 else stem) not in taken)
    taken.add(free)
    return f"{free}.yaml"


def _parts(faction: Faction, top: dict[str, Any], under: str = "") -> Iterator[bytes]:
    """One file, or several when the reader would find one too long."""
    fields = _in_order(to_plain(faction))
    lists = {key: value for key, value in fields.items() if isinstance(value, list)}
    head = {key: value for key, value in fields.items() if key not in lists}
    follows = {"continues_system": True} if under else {"continues": faction.key}

    def write(items: list[tuple[str, Any]], first: bool) -> Iterator[bytes]:
        body: dict[str, Any] = dict(head) if first else {}
        for key, item in items:
            body.setdefault(key, []).append(item)
        content = _dump(top | ({under: body} if under else body) if first else follows | body)
        if len(items) < 2 or (len(content) <= MAX_BYTES and count_values(content) <= MAX_VALUES):
            yield content
        else:
            yield from write(items[: len(items) // 2], first)
            yield from write(items[len(items) // 2 :], first=False)

    return write([(key, item) for key, items in lists.items() for item in items], first=True)


def _dump(document: dict[str, Any]) -> bytes:
    events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    _add_pairs(document, events, inline=False)
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    text = io.StringIO()
    yaml.emit(events, text, _DUMPER, width=_WIDTH, allow_unicode=True)
    return text.getvalue().encode()


def _in_order(pairs: dict[str, Any]) -> dict[str, Any]:
    first = {key: pairs[key] for key in _FIRST_KEYS if key in pairs}
    last = {key: pairs[key] for key in _LAST_KEYS if key in pairs}
    return first | {key: value for key, value in pairs.items() if key not in last} | last


def _add(value: Any, events: list[yaml.Event]) -> None:
    """Events spare the dumper's tree of nodes, which is most of its time."""
    if isinstance(value, dict):
        _add_pairs(_in_order(value), events, inline=all(map(_is_short, value.values())))
    elif isinstance(value, list):
        events.append(yaml.SequenceStartEvent(None, None, True, flow_style=False))
        for item in value:
            _add(item, events)
        events.append(yaml.SequenceEndEvent())
    else:
        events.append(_scalar(value))


def _add_pairs(pairs: dict[str, Any], events: list[yaml.Event], inline: bool) -> None:
    events.append(yaml.MappingStartEvent(None, None, True, flow_style=inline))
    for key, value in pairs.items():
        events.append(_scalar(key))
        _add(value, events)
    events.append(yaml.MappingEndEvent())


def _is_short(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= _MAX_INLINE_LENGTH and "\n" not in value
    return not isinstance(value, dict | list)


@lru_cache(4096, typed=True)
def _scalar(value: str | int | None) -> yaml.ScalarEvent:
    if not isinstance(value, str):
        return yaml.ScalarEvent(None, None, (True, False), str(value).lower())
    style = None
    if not value.replace("\n", "").isprintable():
        style = '"'
    elif "\n" in value:
        style = "|"
    # Quoted where any YAML reader would take it for a number, a switch or nothing.
    tag = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
    bare = tag == _RESOLVER.DEFAULT_SCALAR_TAG
    return yaml.ScalarEvent(None, None, (bare, True), value, style=style)
