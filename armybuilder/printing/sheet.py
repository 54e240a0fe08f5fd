"""The print sheet: unit cards that each fit a page, and every rule once."""

from collections import Counter
from dataclasses import dataclass, field

from armybuilder.presenters.outline import OutlineRow, every_detachment
from rules.catalogue.data import Stat
from rules.datasheets.card import Card, Profile

# A card is kept whole on a page, so it must be shorter than one. Letter holds about 60 lines.
_LINES_PER_CARD = 40
# Stingy, so that a wide font wraps within the estimate.
_LETTERS_PER_LINE = 100
_LETTERS_PER_CELL = 30


@dataclass(slots=True)
class Table:
    """Stat lines of one type."""

    title: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]


@dataclass(slots=True)
class SheetCard:
    # The units that it stands for, which are alike in all but their names and notes.
    units: list[OutlineRow[Card]]
    source: Card
    continued: bool = False
    tables: list[Table] = field(default_factory=list)
    # Abilities that only this card has, and the names of its rules in the glossary.
    own_rules: list[tuple[str, str]] = field(default_factory=list)
    listed_rules: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Sheet:
    cards: list[SheetCard]
    glossary: list[tuple[str, str]]


def _lines(text: str, width: int = _LETTERS_PER_LINE) -> int:
    return sum(1 + len(line) // width for line in text.splitlines() or [""])


def _cells(profile: Profile) -> tuple[Stat, ...]:
    """Paper is wide enough for a weapon's long list of keywords to stay in its line."""
    is_line = len(profile.cells) > 2 and all(_lines(stat.value) == 1 for stat in profile.prose)
    return profile.cells + profile.prose if is_line else profile.cells


def _abilities(source: Card) -> list[tuple[str, str]]:
    found = []
    for profile in (profile for _, profiles in source.profiles for profile in profiles):
        prose = [stat for stat in profile.prose if stat not in _cells(profile)]
        named = profile.cells or prose[1:]
        text = "\n".join(f"{stat.name}: {stat.value}" if named else stat.value for stat in prose)
        found += [(profile.name, text)] if text else []
    return list(dict.fromkeys(found))


def _tables(source: Card) -> list[Table]:
    tables = []
    for title, profiles in source.profiles:
        lines = [
            (p.name, {stat.name: stat.value for stat in _cells(p)}) for p in profiles if p.cells
        ]
        columns = list(dict.fromkeys(column for _, values in lines for column in values))
        rows = [(name, [values.get(column, "") for column in columns]) for name, values in lines]
        tables += [Table(title, columns, rows)] if rows else []
    return tables


def _alike(rows: list[OutlineRow[Card]]) -> list[SheetCard]:
    found: dict[str, SheetCard] = {}
    for detachment in every_detachment(rows):
        for row in (detachment, *detachment.units):
            if row.detail.profiles or row.detail.rules:
                identity = repr((row is detachment, row.name, row.summary, row.points, row.detail))
                found.setdefault(identity, SheetCard([], row.detail)).units.append(row)
    return list(found.values())


def sheet(rows: list[OutlineRow[Card]]) -> Sheet:
    wholes = _alike(rows)
    uses = Counter(text for w in wholes for _, text in (*_abilities(w.source), *w.source.rules))
    # Names by text, so that "Hard Target (1)" and "Hard Target (2)" share one entry.
    glossary: dict[str, dict[str, None]] = {}
    cards = []
    for whole in wholes:
        pieces, room = _fit_tables(whole)
        listed = list(whole.source.rules)
        for name, text in _abilities(whole.source):
            if uses[text] == 1 and _lines(f"{name}. {text}") <= room:
                pieces[-1].own_rules.append((name, text))
                room -= _lines(f"{name}. {text}")
            else:
                listed.append((name, text))
        pieces[-1].listed_rules = list(dict.fromkeys(name for name, _ in listed))
        for name, text in listed:
            if text:
                glossary.setdefault(text, {})[name] = None
        cards += pieces
    entries = ((", ".join(names), text) for text, names in glossary.items())
    return Sheet(cards, sorted(entries, key=lambda entry: entry[0].casefold()))


def _fit_tables(whole: SheetCard) -> tuple[list[SheetCard], int]:
    """The card with its stat lines, going on to further cards if need be, and the lines left."""
    pieces, room = [whole], _LINES_PER_CARD - _lines(whole.units[0].summary)
    for table in _tables(whole.source):
        part = None
        for name, values in table.rows:
            if room <= 0:
                pieces.append(SheetCard(whole.units, whole.source, continued=True))
                room, part = _LINES_PER_CARD, None
            if part is None:
                part = Table(table.title, table.columns, [])
                pieces[-1].tables.append(part)
                room -= 1
            part.rows.append((name, values))
            room -= max(_lines(text, _LETTERS_PER_CELL) for text in (name, *values))
    return pieces, room
