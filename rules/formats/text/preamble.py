"""Which lines at the top of a text are its title, and which are already the list."""

from collections.abc import Callable

from rules.catalogue.game import Game
from rules.formats.text.match.factions import is_bare, naming
from rules.formats.text.parse.parsed_list import Sketch, SketchPick

_MOST_LINES = 8


def take_preamble(
    sketch: Sketch, lines: list[SketchPick], game: Game, is_known: Callable[[SketchPick], bool]
) -> list[SketchPick]:
    """The lines that need no pick, one of which becomes the sketch's title.

    They come before the faction's line. With no such line and no total, only the first can be one.
    """
    top = lines[:_MOST_LINES]
    priced = next((said for said in top if said.line == sketch.title_line), None)
    above: list[SketchPick] = []
    has_faction = False
    for said in top:
        has_faction = 0 < sketch.faction_line < said.line or (
            is_bare(said) and any(naming(said.text, head) for head in game.factions)
        )
        if has_faction or (said is not priced and (not is_bare(said) or is_known(said))):
            break
        above.append(said)
    # A list can be named after one of its units, if the faction is still to come.
    if priced in above and (has_faction or not is_known(priced)):
        sketch.points = priced.points
        return above if has_faction else above[: above.index(priced) + 1]
    above = above[: above.index(priced)] if priced in above else above
    above = above if has_faction else above[:1]
    sketch.title = "" if sketch.title_line else sketch.title
    sketch.title = sketch.title or (above[0].text if above else "")
    return above
