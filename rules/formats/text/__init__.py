"""Pasted text: what it says, the game that fits it, and the list that comes of the two."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules.army.model import Army, Unconfirmed
from rules.catalogue.game import Game
from rules.editing.applying import with_house_rules
from rules.editing.confirming import with_unconfirmed
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.unconfirmed import unconfirmed_problems
from rules.formats.house_lines import HouseLines
from rules.formats.text.match import Match, match_list
from rules.formats.text.match.factions import FactionFit, rank_factions
from rules.formats.text.parse import check_size, parse_lines
from rules.formats.text.parse.lines import clean_lines, split_lines, unquoted
from rules.formats.text.parse.parsed_list import ParsedList
from rules.formats.text.parse.stored_list import parse_stored
from rules.formats.text.parse.styles import own
from rules.formats.text.review import NOT_FOUND, Review, ReviewLine
from rules.formats.text.verdict_lines import VerdictLines
from rules.tree.problems import merged
from rules.tree.tree import Tree
from rules.upgrade.problems import follow_waivers

# Editions whose fits differ by less than this are told apart by reading the list in each.
_CLOSE = 0.15
_MAX_EDITIONS = 3
_NO_CHOICES: Mapping[str, str] = MappingProxyType({})


def read_text(
    text: str, games: Sequence[Game], faction: str = "", choices: Mapping[str, str] = _NO_CHOICES
) -> Review:
    """`choices` maps a line's id to a candidate's key, or to LEAVE_UNMATCHED."""
    lines = clean_lines(text)
    if not lines:
        raise InputError("There is no text to read. Paste a list.")
    # The first line is a title, whatever it says. The others keep their numbers.
    house, verdict, first = HouseLines(), VerdictLines(), lines[0].number
    numbered = enumerate(split_lines(unquoted(text)), 1)
    rest = [
        "" if number > first and (house.take(line) or verdict.take(line)) else line
        for number, line in numbered
    ]
    others = [line for line in lines if rest[line.number - 1]]

    def parse() -> ParsedList:
        return own.parse("\n".join(rest)) or parse_lines(others)

    fits = rank_factions(parse(), games, faction, [line.text for line in lines])
    review = _review(_best_match(parse, fits, choices), verdict.unconfirmed)
    review.army = with_house_rules(review.army, review.game, house.own_lines, house.waivers)
    if house.waivers:
        review.army = follow_waivers(evaluate(review.army, review.game))
    shown = {line.number for line in review.lines}
    review.lines += (
        ReviewLine(id=f"{line.number}.0", number=line.number, text=line.text, kind="other")
        for line in lines
        if line.number not in shown
    )
    review.lines.sort(key=lambda line: line.number)
    return review


def is_too_long(text: str) -> bool:
    """Whether `read_text` would refuse it for its size."""
    try:
        lines = clean_lines(text)
        if own.parse(text) is None:
            check_size(lines)
    except InputError:
        return True
    return False


def move_list(
    army: Army,
    old_game: Game,
    new_game: Game,
    faction: str = "",
    choices: Mapping[str, str] = _NO_CHOICES,
) -> Review:
    """The list in another edition or release of its game, matched by id and then by name."""
    parsed = parse_stored(army, old_game)
    if not faction and army.faction in new_game.heads:
        faction = army.faction
    review = _review(match_list(parsed, rank_factions(parsed, [new_game], faction, [])[0], choices))
    review.army = with_house_rules(review.army, review.game, army.own_lines, army.waivers)
    review.army = with_unconfirmed(review.army, army.unconfirmed)
    if army.waivers:
        review.army = follow_waivers(evaluate(review.army, review.game), evaluate(army, old_game))
    return review


def _best_match(
    parse: Callable[[], ParsedList], fits: list[FactionFit], choices: Mapping[str, str]
) -> Match:
    """Two editions can share nearly all their names. Then the stated prices tell them apart."""
    first = fits[0]
    rivals = [
        fit
        for fit in fits
        if fit.score >= first.score - _CLOSE and fit.prices >= first.prices - _CLOSE / 2
        if fit.is_signed >= first.is_signed
    ]
    matches: list[tuple[float, Match]] = []
    for fit in rivals[:_MAX_EDITIONS]:
        match = match_list(parse(), fit, choices)
        matches.append((_misfit(match), match))
        if not matches[-1][0]:
            break
    return min(matches, key=lambda pair: pair[0])[1]


def _misfit(match: Match) -> float:
    prices = ((node.points * copies, stated) for node, copies, stated in match.log.prices())
    gaps = [abs(float(ours - theirs)) / float(max(ours, theirs, 1)) for ours, theirs in prices]
    lines = match.log.lines.values()
    unknown = sum(line.status == NOT_FOUND for line in lines)
    return sum(gaps) / max(len(gaps), 1) + unknown / max(len(lines), 1) / 2


def _review(match: Match, carried: Sequence[Unconfirmed] = ()) -> Review:
    game, notes = match.fit.game, [*match.log.unconfirmed(), *carried]
    if match.fit.is_poor:
        message = (
            f"No faction of {game.info.name} has most of these units. "
            f"They were looked up in {match.fit.head.name}."
        )
        notes.insert(0, Unconfirmed(code="faction-unknown", message=message))
    army = with_unconfirmed(match.army, notes)
    warnings = merged(unconfirmed_problems(Tree(army, game))) if notes else []
    return Review(army=army, game=game, lines=list(match.log.lines.values()), warnings=warnings)
