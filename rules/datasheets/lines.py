"""Telling a model's stat line from a weapon and from an ability, by the game's terms."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

from rules.catalogue.army_rules import TermsRule
from rules.catalogue.data import Info
from rules.tree.nodes import Node
from rules.tree.profiles import Reading, readings_of
from rules.words import fold

# A longer value is a sentence.
MAX_CELL_LENGTH = 60


class Sort(Enum):
    MODEL = "a model's stat line"
    WEAPON = "a weapon"
    FIGURES = "other figures, such as a base size"
    ABILITY = "text, perhaps with a few facts"
    RULE = "a rule, which many units share"


@lru_cache(1024)
def _by_columns(columns: tuple[str, ...], *names: tuple[str, ...]) -> Sort | None:
    folded = set(map(fold, columns))
    model, weapon, body, text = (not folded.isdisjoint(map(fold, each)) for each in names)
    if model or (body and not weapon):
        return Sort.MODEL
    if text:
        return Sort.ABILITY
    return Sort.WEAPON if weapon else None


def sort_of(reading: Reading | Info, terms: TermsRule) -> Sort:
    if reading.kind == "rule":
        return Sort.RULE
    columns = tuple([stat.name for stat in reading.stats])
    body = terms.wound_stats + terms.vehicle_stats
    if found := _by_columns(columns, terms.model_stats, terms.weapon_stats, body, terms.text_stats):
        return found
    is_short = all(len(stat.value) <= MAX_CELL_LENGTH for stat in reading.stats)
    return Sort.FIGURES if is_short and columns[1:] else Sort.ABILITY


def shown(node: Node, *sorts: Sort) -> Iterator[Reading]:
    """Its own profiles or rules of these sorts."""
    terms = node.tree.game.terms
    found = readings_of(node, lambda info: sort_of(info, terms) in sorts)
    return (reading for reading in found if not reading.hidden)


def value_of(reading: Reading, *columns: str) -> str:
    """That of the first of these columns that it has."""
    wanted = set(map(fold, columns))
    return next((stat.value.strip() for stat in reading.stats if fold(stat.name) in wanted), "")
