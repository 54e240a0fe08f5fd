"""The print sheet: datasheets as cards that each fit a page, and each shared rule once."""

from collections import Counter
from dataclasses import dataclass, field, replace

from armybuilder.presenters.outline import OutlineRow, every_detachment
from rules.datasheets.datasheet import Ability, Datasheet, Table, with_companions

# A card is kept whole on a page, so it must be shorter than one. Letter holds about 60 lines.
_LINES_PER_CARD = 48
# Stingy, so that a wide font wraps within the estimate.
_LETTERS_PER_LINE = 100
_LETTERS_PER_NAME = 45


@dataclass(slots=True)
class SheetCard:
    # The titles of the units that it stands for, which are alike in all else.
    titles: list[str]
    sheet: Datasheet
    points: str = "0"
    summary: str = ""
    continued: bool = False
    stats: list[Table] = field(default_factory=list)
    weapons: list[Table] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    # The names of its rules in the glossary.
    listed_rules: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Sheet:
    cards: list[SheetCard]
    glossary: list[tuple[str, str]]


def _lines(text: str, width: int = _LETTERS_PER_LINE) -> int:
    return sum(1 + len(line) // width for line in text.splitlines() or [""])


def _alike(rows: list[OutlineRow[Datasheet]]) -> list[SheetCard]:
    found: dict[str, SheetCard] = {}
    for row in (row for each in every_detachment(rows) for row in (each, *each.units)):
        own, *companions = with_companions(row.detail)
        cards = [SheetCard([], own, row.points, row.summary)]
        for card in cards + [SheetCard([], companion) for companion in companions]:
            if card.sheet.has_rules:
                title = row.title if card.sheet is own else card.sheet.name
                found.setdefault(repr(card), card).titles.append(title)
    return list(found.values())


def sheet(rows: list[OutlineRow[Datasheet]]) -> Sheet:
    wholes = _alike(rows)
    texts = [(a.name, a.text) for whole in wholes for a in whole.sheet.abilities]
    uses = Counter(texts)
    # A name with two texts, such as a save at two values, could not be looked up.
    meanings = Counter(name for name, _ in {*texts, *(r for w in wholes for r in w.sheet.rules)})
    # Names by text, so that "Hard Target (1)" and "Hard Target (2)" share one entry.
    glossary: dict[str, dict[str, None]] = {}
    cards = []
    for whole in wholes:
        pieces, listed = _Pieces(whole), list(whole.sheet.rules)
        for ability in whole.sheet.abilities:
            length = _lines(f"{ability.name}. {ability.text}")
            is_shared = uses[ability.name, ability.text] > 2 and length > 2
            if meanings[ability.name] == 1 and (is_shared or length > pieces.room):
                listed.append((ability.name, ability.text))
            else:
                pieces.with_room(length).abilities.append(ability)
        pieces.cards[-1].listed_rules = list(dict.fromkeys(name for name, _ in listed))
        for name, text in listed:
            if text:
                glossary.setdefault(text, {})[name] = None
        cards += pieces.cards
    entries = ((", ".join(names), text) for text, names in glossary.items())
    return Sheet(cards, sorted(entries, key=lambda entry: entry[0].casefold()))


class _Pieces:
    """A card with its stat lines, going on to further cards if need be."""

    def __init__(self, whole: SheetCard) -> None:
        self.cards, self.room = [whole], _LINES_PER_CARD - _lines(whole.summary)
        for table in whole.sheet.tables:
            last = None
            for line in table.lines:
                words = (line.name, *(remark.value for remark in line.remarks))
                card = self.with_room(sum(_lines(text, _LETTERS_PER_NAME) for text in words))
                tables = card.stats if table in whole.sheet.stats else card.weapons
                if card is not last:
                    tables.append(replace(table, lines=()))
                    last, self.room = card, self.room - 1
                tables[-1] = replace(table, lines=(*tables[-1].lines, line))

    def with_room(self, lines: int) -> SheetCard:
        if lines > self.room:
            first = self.cards[0]
            self.cards.append(SheetCard(first.titles, first.sheet, continued=True))
            self.room = _LINES_PER_CARD
        self.room -= lines
        return self.cards[-1]
