"""Pasted text: what it says, the game that fits it, and the list that comes of the two."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType

from rules.army.confirming import with_unconfirmed
from rules.army.house_rules import with_house_rules
from rules.army.model import Army, Unconfirmed
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.problems import merged
from rules.evaluation.tree import Tree
from rules.evaluation.unconfirmed import unconfirmed_problems
from rules.formats.house_lines import HouseLines
from rules.formats.text.building import Builder
from rules.formats.text.match.factions import Fit, rank_factions
from rules.formats.text.moving import sketch_of
from rules.formats.text.parse import own_style
from rules.formats.text.parse.lines import clean_lines, split_lines, unquoted
from rules.formats.text.parse.outline import likely_game, read_outline
from rules.formats.text.parse.parsed_list import Sketch
from rules.formats.text.review import Line, Review
from rules.formats.text.unconfirmed import guesses, other_prices, priced
from rules.upgrade.problems import follow_waivers

_CLOSE = 0.15
_NO_CHOICES: Mapping[str, str] = MappingProxyType({})


def read_text(
    text: str, games: Sequence[Game], faction: str = "", choices: Mapping[str, str] = _NO_CHOICES
) -> Review:
    """`choices` maps a line's id to a candidate's key, or to LEAVE_UNMATCHED."""
    lines = clean_lines(text)
    if not lines:
        raise InputError("There is no text to read. Paste a list.")
    # The first line is a title, whatever it says. The others keep their numbers.
    house, first = HouseLines(), lines[0].number
    numbered = enumerate(split_lines(unquoted(text)), 1)
    rest = ["" if number > first and house.take(line) else line for number, line in numbered]
    others = [line for line in lines if rest[line.number - 1]]
    headings = (heading for game in games for heading in game.text_terms.headings)
    sketch = own_style.parse("\n".join(rest)) or read_outline(others, headings)
    review = _review(sketch, rank_factions(sketch, games, faction, likely_game(lines)), choices)
    review.army = with_house_rules(review.army, house.own_lines, house.waivers)
    if house.waivers:
        review.army = follow_waivers(evaluate(review.army, review.game))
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
    review = _review(sketch, rank_factions(sketch, [new_game], faction, ""), choices)
    review.army = with_house_rules(review.army, army.own_lines, army.waivers)
    review.army = with_unconfirmed(review.army, army.unconfirmed)
    if army.waivers:
        review.army = follow_waivers(evaluate(review.army, review.game), evaluate(army, old_game))
    return review


def _best(sketch: Sketch, fits: list[Fit]) -> Fit:
    """Two editions can share nearly all their names. Then the stated prices tell them apart."""
    rivals = {fit.game: fit for fit in reversed(fits) if fit.score >= fits[0].score - _CLOSE}

    def misfit(fit: Fit) -> float:
        builder = Builder(deepcopy(sketch), fit.game, fit.head, {})
        builder.build()
        prices = ((n.points * copies, stated) for n, copies, stated in priced(builder.ledger))
        gaps = [abs(float(a - b)) / float(max(a, b, 1)) for a, b in prices]
        return sum(gaps) / max(len(gaps), 1) - fit.score / 4

    return min(reversed(rivals.values()), key=misfit) if len(rivals) > 1 else fits[0]


def _review(sketch: Sketch, fits: list[Fit], choices: Mapping[str, str]) -> Review:
    best = _best(sketch, fits)
    builder = Builder(sketch, best.game, best.head, choices)
    army = builder.build()
    notes = [*guesses(builder.ledger), *other_prices(builder.ledger)]
    if best.is_poor:
        message = (
            f"No faction of {best.game.info.name} has most of these units. "
            f"They were looked up in {best.head.name}."
        )
        notes.insert(0, Unconfirmed(code="faction-unknown", message=message))
    army = with_unconfirmed(army, notes)
    warnings = merged(unconfirmed_problems(Tree(army, best.game))) if notes else []
    lines = list(builder.ledger.lines.values())
    return Review(army=army, game=best.game, lines=lines, warnings=warnings)
