"""The question that the command and the API ask."""

from collections.abc import Sequence

from rules.errors import InputError
from rules.odds.combat.damage import Damage, damage
from rules.odds.combat.fighters import Fighter, fighter
from rules.odds.combat.rules_of import attack_rule
from rules.odds.combat.situation import situation
from rules.tree.report import Report
from rules.words import fold, listing


def _named(report: Report, name: str) -> Fighter:
    """By its ref, or else by its name."""
    title = report.tree.distinct_title
    found = [unit for unit in report.units if unit.ref == name]
    found = found or [u for u in report.units if fold(name) in (fold(title(u)), fold(u.title))]
    if not found:
        units = listing((f"{unit.ref} ({title(unit)})" for unit in report.units), most=40)
        raise InputError(f"The list has no unit “{name[:80]}”.{units and f' It has {units}.'}")
    if not found[0].known:
        raise InputError(f"The data has no unit called “{found[0].name}”.")
    return fighter(found[0], attack_rule(report.tree))


def exact_damage(
    mine: Report,
    unit: str,
    theirs: Report,
    target: str,
    melee: bool = False,
    weapons: Sequence[str] = (),
    switches: Sequence[str] = (),
) -> Damage:
    if not theirs.game.is_same_game(mine.game):
        raise InputError(
            f"The target's list is for {theirs.game.info.name}, not for {mine.game.info.name}."
        )
    rule, how = attack_rule(mine.tree), situation(switches)
    return damage(_named(mine, unit), _named(theirs, target), rule, (melee,), how, weapons, True)
