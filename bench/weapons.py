"""How many of a game's weapon lines and keywords the damage odds understand."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.catalogue.attack_rule import AttackRule
from rules.catalogue.data import Faction, Info, walk_entries, walk_info
from rules.catalogue.game import Game
from rules.datasheets.lines import Sort, sort_of, value_of
from rules.errors import InputError
from rules.odds.combat.fighters import read_weapon
from rules.odds.combat.values import boons
from rules.tree.profiles import Reading


class WeaponSurvey(NamedTuple):
    lines: int
    keywords: int
    # How often each cause stops a line, and each keyword is unknown.
    unread: Counter[str]
    unknown: Counter[str]

    @property
    def lines_read(self) -> float:
        return 100 * (1 - self.unread.total() / self.lines)

    @property
    def keywords_known(self) -> float:
        return 100 * (1 - self.unknown.total() / self.keywords)


def _profiles(file: Faction) -> Iterator[Info]:
    held = (info for entry in walk_entries(file.units + file.shared) for info in entry.info)
    return (i for i in walk_info((*file.shared_info, *file.info, *held)) if i.kind == "profile")


def survey_weapons(game: Game, files: list[Faction]) -> WeaponSurvey:
    """Every weapon's profile in the files, as it is written."""
    rule = next(rule for rule in game.rules.rules if isinstance(rule, AttackRule))
    lines, keywords, unread, unknown = 0, 0, Counter[str](), Counter[str]()
    for info in (info for file in files for info in _profiles(file)):
        line = Reading("profile", info.name, stats=info.stats)
        if sort_of(line, game.terms) is not Sort.WEAPON:
            continue
        known, others = boons(value_of(line, rule.keywords_stat), rule.keywords)
        lines, keywords = lines + 1, keywords + len(known) + len(others)
        unknown.update(others)
        try:
            read_weapon(line, rule)
        except InputError as error:
            unread[str(error)] += 1
    return WeaponSurvey(lines, keywords, unread, unknown)
