"""The rule by which a list's attacks are resolved."""

from functools import lru_cache

from rules.catalogue.army_rules import ShootingRule
from rules.catalogue.attack_rule import AttackRule, Keyword, TypicalTarget
from rules.errors import InputError
from rules.tree.report import Report
from rules.tree.tree import Tree


def has_attacks(report: Report) -> bool:
    return any(isinstance(rule, AttackRule | ShootingRule) for rule in report.rules)


def attack_rule(tree: Tree) -> AttackRule:
    for rule in tree.book.rules:
        if isinstance(rule, AttackRule):
            return rule
    for rule in tree.book.rules:
        if isinstance(rule, ShootingRule):
            traits = (
                tree.book.trait_name(t) if t else "" for t in (rule.stationary, rule.artillery)
            )
            return as_attacks(rule, *traits)
    raise InputError(
        f"This release of {tree.game.info.name} does not say how attacks are resolved. "
        "An admin can add that as an army rule, and a list then gets it by an update."
    )


@lru_cache(64)
def as_attacks(rule: ShootingRule, stationary: str = "", artillery: str = "") -> AttackRule:
    """A shooting rule says the same in its own words, and adds the harm to one's own side."""
    gear = (
        Keyword(name=stationary, effect="needs-stationary"),
        Keyword(name=artillery, effect="ignores-cover"),
    )
    return AttackRule(
        id=rule.id,
        name=rule.name,
        unverified=rule.unverified,
        range_stat=rule.range_stat,
        attacks_stat=rule.shots_stat,
        hit_stats=(rule.aim_stat,),
        strength_stat=rule.strength_stat,
        piercing_stat=rule.piercing_stat,
        damage_stat=rule.wounds_stat,
        area_stat=rule.area_stat,
        direct_hit=rule.direct_hit,
        toughness_stat=rule.resilience_stat,
        save_stat=rule.armour_stat,
        health_stat=rule.health_stat,
        ignore_stat=rule.special_save_stat,
        wounding="difference",
        piercing="armour",
        max_modifier=0,
        criticals=False,
        cover="hit",
        long_range=rule.long_range,
        moved=rule.moved,
        guns="all",
        gear=tuple(each for each in gear if each.name),
        targets=tuple(
            TypicalTarget(
                name=f"{models} of {rule.resilience_stat} {toughness}, {rule.armour_stat} {armour}",
                models=models,
                wounds=wounds,
                toughness=toughness,
                save=str(armour),
            )
            for models, wounds, toughness, armour in ((20, 1, 3, 1), (5, 1, 4, 4), (1, 6, 6, 3))
        ),
    )
