"""Which game and faction a text is for."""

import re
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from rules.catalogue.book import Book
from rules.catalogue.game import FactionHead, Game
from rules.errors import InputError
from rules.formats.text.match.names import (
    PLURAL,
    best_likeness,
    detachment_likeness,
    likeness,
    squeezed,
)
from rules.formats.text.parse.outline import as_unit, lines_below, walk_picks
from rules.formats.text.parse.parsed_list import Sketch, SketchForce, SketchPick
from rules.formats.text.routes import routes_under
from rules.words import fold

# The share of its units that a faction must have to be taken, and to end the search.
_ENOUGH, _CONVINCING = 0.5, 0.8
_MOST_NAMED = 4
_MOST_SAMPLED = 40


class Fit(NamedTuple):
    game: Game
    head: FactionHead
    units: float
    options: float
    # How well the text names the faction, from 0 to 1.
    named: float

    @property
    def is_poor(self) -> bool:
        return self.units < _ENOUGH and not self.named

    @property
    def score(self) -> float:
        return self.units + self.options / 4 + self.named / 5


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r" [-–|] |: ", name) if part.strip()]


def plain_name(head: FactionHead) -> str:
    """Without the version that data adds."""
    return re.sub(r" v?\d.*", "", re.sub(r" ?[(\[].*", "", head.name))


def naming(text: str, head: FactionHead) -> float:
    """How surely a piece of text is a faction's name, which may have a family and a version."""
    if text == head.key or squeezed(text) == squeezed(head.name):
        return 1
    plain = plain_name(head)
    own = _parts(plain) or [head.name]
    if likeness(text, plain) or likeness(text, own[-1]):
        return 0.9
    pieces = _parts(text)
    if any(likeness(piece, own[-1]) >= PLURAL for piece in pieces):
        return 0.5 + 0.3 * sum(best_likeness(part, pieces) > 0 for part in own) / len(own)
    return 0


def _all_forces(forces: list[SketchForce]) -> list[SketchForce]:
    return [inner for force in forces for inner in (force, *_all_forces(force.forces))]


def is_bare(said: SketchPick) -> bool:
    """Whether a line could as well be a title or a heading."""
    return said.points is None and said.size is None and not said.key


def _units_in(line: SketchPick, book: Book) -> list[SketchPick]:
    """The line itself, unless it is a heading with its units in bullets."""
    below = lines_below(line) if is_bare(line) else []
    if not below or best_likeness(line.name, (offer.name for offer in book.units.leaves)):
        return [line]
    return [as_unit(copy(option)) for option in below]


class _Judge:
    def __init__(self, sketch: Sketch) -> None:
        forces = _all_forces(sketch.forces)
        own = [force for force in forces if force.faction in ("", sketch.faction)] or forces
        lines = [unit for force in own for unit in force.units if not unit.in_header]
        titles = [unit.text for unit in lines if unit.line == sketch.title_line]
        lines = [unit for unit in lines if unit.line != sketch.title_line] or lines
        self._detachments = [force.name for force in own if force.name and not force.units]
        plain = [unit for unit in lines if not is_bare(unit) or lines_below(unit)]
        self._units = (plain if len(plain) * 3 >= len(lines) else lines)[:_MOST_SAMPLED]
        bare = [unit.text or unit.name for unit in lines[:8] if is_bare(unit)]
        remarks = [*(remark.name for remark in sketch.remarks[:4]), *titles]
        self._hints = [sketch.faction] if sketch.faction else [sketch.title, *remarks, *bare]

    def named(self, game: Game) -> list[tuple[FactionHead, float]]:
        # Of two names, as with an army and then its chapter, the later says more.
        scored = [
            (
                head,
                max(
                    (s + n / 1000 for n, h in enumerate(self._hints) if (s := naming(h, head))),
                    default=0,
                ),
            )
            for head in game.factions
        ]
        return sorted((pair for pair in scored if pair[1]), key=lambda p: -p[1])[:_MOST_NAMED]

    def fit(self, game: Game, head: FactionHead, named: float = 0) -> Fit:
        book = game.book(head.key)
        detachments = [offer.name for offer in book.detachments]
        found = sum(best_likeness(name, detachments) > 0 for name in self._detachments)
        options: list[bool] = []
        units = [unit for line in self._units for unit in _units_in(line, book)]
        for unit in units:
            offer = max(book.units.leaves, key=lambda o: likeness(unit.name, o.name), default=None)
            if offer and likeness(unit.name, offer.name):
                found += 1
                names = {route[-1].name for route in routes_under(offer)}
                options += (best_likeness(o.name, names) > 0 for o in walk_picks(unit.options))
            else:
                is_detachment = any(detachment_likeness(unit.name, d) for d in detachments)
                found += is_detachment or naming(unit.name, head) > 0
        asked = len(units) + len(self._detachments)
        share = found / asked if asked else float(named > 0)
        return Fit(game, head, share, sum(options) / max(len(options), 1), named)


def rank_factions(sketch: Sketch, games: Sequence[Game], faction: str, seems: str) -> list[Fit]:
    """The factions that fit, best first. Those that the text names are tried before any other.

    A single game was chosen by the player, so its best faction is taken however poorly it fits.
    """
    judge = _Judge(sketch)
    stated = [g for g in games if fold(sketch.game) in (fold(g.info.slug), fold(g.info.name))]
    if sketch.game and not stated and len(games) != 1:
        raise _not_installed(sketch.game)
    games = stated or games
    if faction:
        wanted = [(g, h) for g in games for h in g.factions if naming(faction, h) >= 0.9]
        if fits := [judge.fit(game, head, naming(faction, head)) for game, head in wanted]:
            return sorted(fits, key=lambda fit: (fit.named < 1, -fit.score))
        if len(games) == 1:
            return [judge.fit(games[0], games[0].faction(faction), 1)]
        raise InputError(f"No installed game has a faction called “{faction}”.")
    fits = [judge.fit(game, *pair) for game in games for pair in judge.named(game)]
    if stated and (exact := [fit for fit in fits if fit.named >= 1]):
        return exact
    tried = {(fit.game, fit.head.key) for fit in fits}
    # Small games cost least to look through.
    for game in sorted(games, key=lambda game: len(game.factions)):
        if any(fit.units >= (_ENOUGH if fit.named else _CONVINCING) for fit in fits):
            break
        fits += [judge.fit(game, h) for h in game.factions if (game, h.key) not in tried]
    good = [fit for fit in fits if fit.units >= _ENOUGH]
    if len(games) == 1:
        good += [fit for fit in fits if fit.named and 0 < fit.units < _ENOUGH]
        good = good or fits
    if not good:
        raise _not_installed(sketch.game or seems)
    return sorted(good, key=lambda fit: -fit.score)


def _not_installed(needed: str) -> InputError:
    guess = f" It seems to be for {needed}." if needed else ""
    return InputError(
        f"No installed game has the units of this list.{guess} Choose its game and faction, or "
        "add the game with “armybuilder install GAME” or “armybuilder import-data PATH”."
    )
