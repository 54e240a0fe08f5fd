"""Pasted text: what it says, the game that fits it, and the list that comes of the two."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from rules.army.model import Army
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.problems import Problem
from rules.formats.text import own_style
from rules.formats.text.building import Builder
from rules.formats.text.fitting import Fit, rank_factions
from rules.formats.text.ledger import Ledger
from rules.formats.text.lines import clean_lines
from rules.formats.text.moving import sketch_of
from rules.formats.text.outline import likely_game, read_outline
from rules.formats.text.review import GUESSED, Line, Review
from rules.formats.text.sketch import Sketch
from rules.numbers import pretty
from rules.words import listing

_NO_CHOICES: Mapping[str, str] = MappingProxyType({})


def read_text(
    text: str, games: Sequence[Game], faction: str = "", choices: Mapping[str, str] = _NO_CHOICES
) -> Review:
    """`choices` maps a line's id to a candidate's key, or to LEAVE_UNMATCHED."""
    lines = clean_lines(text)
    if not lines:
        raise InputError("There is no text to read. Paste a list.")
    sketch = own_style.parse(text) or read_outline(lines)
    review = _review(sketch, rank_factions(sketch, games, faction, likely_game(lines)), choices)
    shown = {line.number for line in review.lines}
    review.lines += (
        Line(id=f"{line.number}.0", number=line.number, text=line.text, kind="other")
        for line in lines
        if line.number not in shown
    )
    review.lines.sort(key=lambda line: line.number)
    return review


def move_list(
    army: Army,
    old_game: Game,
    new_game: Game,
    faction: str = "",
    choices: Mapping[str, str] = _NO_CHOICES,
) -> Review:
    """The list in another edition or release of its game, matched by id and then by name."""
    sketch = sketch_of(army, old_game)
    if not faction and army.faction in new_game.heads:
        faction = army.faction
    return _review(sketch, rank_factions(sketch, [new_game], faction, ""), choices)


def _review(sketch: Sketch, fits: list[Fit], choices: Mapping[str, str]) -> Review:
    best, *others = fits
    builder = Builder(sketch, best.game, best.head, choices)
    army = builder.build()
    return Review(
        army=army,
        game=best.game,
        lines=list(builder.ledger.lines.values()),
        warnings=list(_warnings(builder.ledger)),
        other_games=list(dict.fromkeys(fit.game for fit in others if fit.game is not best.game)),
        other_factions=[fit.head for fit in others if fit.game is best.game],
    )


def _warnings(ledger: Ledger) -> Iterator[Problem]:
    guesses = [
        f"“{said.name}” as {line.match.name}"
        for said, line in ledger.lines.items()
        if line.status == GUESSED and line.match
    ]
    if guesses:
        message = f"Some names were guessed: {listing(dict.fromkeys(guesses))}."
        yield Problem("name-guessed", message, severity="warning")
    prices = [
        f"{node.title} costs {pretty(points)} in the data and {pretty(said.points)} in the text."
        for said, node in ledger.nodes.items()
        if said.points is not None and node.known and node.unit is node and not node.forces
        if (points := node.points * ledger.copies.get(said, 1)) != said.points
    ]
    if prices:
        yield Problem("price-differs", " ".join(dict.fromkeys(prices)), severity="warning")
