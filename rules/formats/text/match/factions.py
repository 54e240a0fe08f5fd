"""Which game and faction a text is for. It is told from an index, so no faction is opened."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.catalogue.game import FactionHead, Game
from rules.catalogue.keywords import key_of
from rules.catalogue.packs import pack_files
from rules.catalogue.unit_index import Listing
from rules.errors import InputError
from rules.formats.text.match.names import (
    PLURAL,
    best_likeness,
    detachment_names,
    likeness,
    squeezed,
    without_asides,
)
from rules.formats.text.match.wording import Wording, wording_of
from rules.formats.text.parse.parsed_list import Form, ParsedList, WrittenPick, walk_detachments
from rules.formats.text.parse.prices import without_price
from rules.words import fold

# The share of its units that a faction must have to be taken.
_ENOUGH = 0.5
_MAX_SAMPLED = 40
_MAX_HINTS = 10
_MAX_MISSPELT = 5
_MIN_LIKENESS = 85


class FactionFit(NamedTuple):
    game: Game
    head: FactionHead
    # The shares of the text's units that it has, and that are its own.
    units: float
    own: float
    # How well the text names the faction, from 0 to 1.
    named: float
    # The share of the units whose stated price is written in the data.
    prices: float = 0
    # Whether a line gives the game away.
    is_signed: bool = False

    @property
    def is_poor(self) -> bool:
        return self.units < _ENOUGH and not self.named

    @property
    def score(self) -> float:
        return self.units + self.named / 4 + self.own / 20


@lru_cache(2048)
def pieces(text: str) -> tuple[str, ...]:
    """Of a line that may name a family, a faction, a detachment and the list itself."""
    return tuple(filter(None, map(str.strip, re.split(r" [-–|] |: |, | ?[()\[\]] ?", text))))


def plain_name(head: FactionHead) -> str:
    """Without the version that data adds."""
    return re.sub(r" v?\d.*", "", re.sub(r" ?[(\[].*", "", head.name))


@lru_cache(2048)
def _parts(head_name: str) -> list[str]:
    plain = plain_name(FactionHead(key="", id="", name=head_name))
    return [part for part in re.split(r" [-–|] |: ", plain) if part.strip()] or [head_name]


def naming(text: str, head: FactionHead) -> float:
    """How surely a piece of text is a faction's name, which may have a family and a version."""
    if text == head.key or squeezed(text) == squeezed(head.name):
        return 1
    own = _parts(head.name)
    if likeness(text, " ".join(own)) or likeness(text, own[-1]):
        return 0.9
    said = pieces(text)
    if any(likeness(piece, own[-1]) >= PLURAL for piece in said):
        return 0.5 + 0.3 * sum(best_likeness(part, said) > 0 for part in own) / len(own)
    return 0


def names_part_of(text: str, head: FactionHead) -> bool:
    """Whether it is the faction's name or its family's."""
    return naming(text, head) >= 0.9 or best_likeness(text, _parts(head.name)) >= PLURAL


def nearest_listing(name: str, game: Game) -> Listing | None:
    """That of a name which is the same, or nearly."""
    names = game.unit_index.names
    near = process.extractOne(
        key_of(name), names.keys(), scorer=fuzz.ratio, score_cutoff=_MIN_LIKENESS
    )
    return names[near[0]] if near else None


class _Evidence:
    def __init__(self, parsed: ParsedList) -> None:
        detachments = list(walk_detachments(parsed.detachments))
        own = [
            detachment for detachment in detachments if detachment.faction in ("", parsed.faction)
        ] or detachments
        lines = [unit for detachment in own for unit in detachment.units]
        # An event's header may come first, and has no prices.
        header = next((n for n, line in enumerate(lines[:_MAX_SAMPLED]) if not line.is_bare), 0)
        top = [
            line
            for line in lines[: header + _MAX_HINTS]
            if line.size is None and line.form not in (Form.FIELD, Form.SECTION)
        ]
        self._hints = [without_price(line.text or line.name)[0] for line in top if not line.below]
        self._hints += [line.name for line in top if line.below and line.is_bare]
        self._stated = [parsed.faction] if parsed.faction else []
        # Up to an ally's section, which has another faction's units.
        is_ally = (any(fact.startswith("from ") for fact in line.facts) for line in lines)
        ours = lines[: next((n for n, ally in enumerate(is_ally) if ally), len(lines))]
        self._lines = [x for x in ours if x.form in (Form.PLAIN, Form.PIECE, Form.SECTION)]
        self._lines += [WrittenPick(name=f.name, points=0) for f in own if f.name and not f.units]
        self._texts = [line.text for line in lines]

    def fits(self, game: Game) -> list[FactionFit]:
        index, wording = game.unit_index, wording_of(game)
        listings, asked = self._listings(game, wording)
        priced = [line.points in found.prices for line, found in listings if line.points]
        prices, hints = sum(priced) / max(len(priced), 1), self._named(game, wording)
        signs = [sign for sign in _signs(game) if any(map(sign.search, self._texts))]
        fits = []
        for place, key in enumerate(index.factions):
            head, bit = game.heads[key], 1 << place
            units = sum(bool(found.offered_by & bit) for _, found in listings)
            own = sum(bool(found.own & bit) for _, found in listings)
            named = hints(head)
            share = units / asked if asked else float(named > 0)
            fits.append(
                FactionFit(game, head, share, own / max(asked, 1), named, prices, bool(signs))
            )
        return fits

    def _listings(
        self, game: Game, wording: Wording
    ) -> tuple[list[tuple[WrittenPick, Listing]], int]:
        """The lines that name a unit of the game, and how many were meant to."""
        names, found, missed = game.unit_index.names, [], []
        waiting = list(self._lines[: _MAX_SAMPLED * 2])
        for line in waiting:
            keys = map(key_of, _spellings(line))
            if listing := next((names[key] for key in keys if key in names), None):
                found.append((line, listing))
            elif line.is_bare and line.below:
                waiting += line.below[:_MAX_SAMPLED]
            elif not (line.name in wording.headings or wording.is_remark(line.name)):
                missed.append(line)
        # The lines above the first unit are the title, the faction and the settings.
        first = min((line.line for line, _ in found), default=0)
        plain = [line for line, _ in found if not line.is_bare]
        missed = (
            [m for m in missed if m.size or (m.line > first and not (plain and m.is_bare))]
            if found
            else missed
        )
        missed = [m for m in missed if not any(naming(m.name, head) for head in game.factions)]
        for line in missed[:_MAX_MISSPELT]:
            if near := nearest_listing(min(_spellings(line), key=len), game):
                found.append((line, near))
                missed.remove(line)
        return found, len(found) + len(missed)

    def _named(self, game: Game, wording: Wording) -> Callable[[FactionHead], float]:
        hints = []
        for place, hint in enumerate(self._stated or self._hints):
            said = () if hint in wording.headings else pieces(hint)
            if not said:
                continue
            # A field lists the main faction first.
            first = wording.translated(said[0]) if self._stated and said and "," in hint else ""
            others = " - ".join(map(wording.translated, said))
            hints.append((place, first or (others if others != " - ".join(said) else hint)))
        all_pieces = [piece for _, hint in hints for piece in pieces(hint)]

        def named(head: FactionHead) -> float:
            # Of two names, as with an army and then its chapter, the later says more.
            best = max((s + n / 1000 for n, hint in hints if (s := naming(hint, head))), default=0)
            if not best:
                return 0
            family = _parts(head.name)[:-1]
            said = sum(best_likeness(part, all_pieces) >= PLURAL for part in family)
            return min(best + 0.11 * bool(said and best >= 0.9), 1.05)

        return named


def _spellings(line: WrittenPick) -> Iterator[str]:
    yield line.name
    if line.inline:
        yield f"{line.name} {line.inline[0].name}"
    yield without_asides(re.sub(r"^\d+ | \d+$", "", line.name))
    yield from detachment_names(line.name)


@lru_cache(32)
def _signs(game: Game) -> list[re.Pattern[str]]:
    own = {fold(game.system.id), fold(game.system.name)}
    files = [file for file in pack_files() if own & set(map(fold, file.systems))]
    others = {sign for file in pack_files() if file not in files for sign in file.signs}
    return [re.compile(s, re.IGNORECASE) for file in files for s in file.signs if s not in others]


def rank_factions(
    parsed: ParsedList, games: Sequence[Game], faction: str, texts: list[str]
) -> list[FactionFit]:
    """The best faction of each game that fits, best first.

    A single game was chosen by the player, so its best faction is taken however poorly it fits.
    """
    stated = [g for g in games if fold(parsed.game) in (fold(g.info.slug), fold(g.info.name))]
    if parsed.game and not stated and len(games) != 1:
        raise _not_installed(parsed.game)
    games, evidence = stated or games, _Evidence(parsed)
    found = []
    for game in games:
        fits = evidence.fits(game)
        if faction:
            wanted = (fit._replace(named=naming(faction, fit.head)) for fit in fits)
            fits = [fit for fit in wanted if fit.named >= 0.9]
            fits = [fit for fit in fits if fit.named == 1] or fits
        elif stated:
            fits = [fit for fit in fits if fit.named >= 1] or fits
        found += [max(fits, key=lambda fit: fit.score)] if fits else []
    if faction and not found:
        if len(games) != 1:
            raise InputError(f"No installed game has a faction called “{faction}”.")
        return [FactionFit(games[0], games[0].faction(faction), 1, 1, 1)]
    if len(games) != 1 and not faction:
        found = [fit for fit in found if fit.units >= _ENOUGH]
    if not found:
        raise _not_installed(parsed.game or _likely_game(texts))
    if any(fit.is_signed for fit in found):
        # A sign speaks only against games that have others.
        found = [fit._replace(is_signed=fit.is_signed or not _signs(fit.game)) for fit in found]
    return sorted(found, key=lambda fit: -(fit.score + fit.prices / 4 + fit.is_signed / 4))


def _likely_game(texts: list[str]) -> str:
    signs = ((f.title, re.compile(sign, re.IGNORECASE)) for f in pack_files() for sign in f.signs)
    return next((title for title, sign in signs if any(map(sign.search, texts))), "")


def _not_installed(needed: str) -> InputError:
    guess = f" It seems to be for {needed}." if needed else ""
    return InputError(
        f"No installed game has the units of this list.{guess} Choose its game and faction, or "
        "add the game with “armybuilder install GAME” or “armybuilder import-data PATH”."
    )
