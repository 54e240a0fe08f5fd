"""How a game resolves attacks: its columns, its rolls, and what each keyword does."""

from typing import Annotated, Literal

import msgspec

from rules.catalogue.rule_base import Rule, Small, Strict

# X and K are a keyword's number and its other keyword.
Effect = Literal[
    "attacks",
    "attacks-at-half-range",
    "attacks-per-five",
    "auto-hit",
    "hit-if-stationary",
    "needs-stationary",
    "extra-hits",
    "auto-wound",
    "mortal",
    "wound-if-charged",
    "reroll-wounds",
    "critical-against",
    "devastating",
    "double-strength",
    "piercing-against",
    "no-armour",
    "ignores-cover",
    "damage-at-half-range",
    "damage-if-charged",
    "sidearm",
    "extra-weapon",
    "no-bonuses",
    "not-covered",
    "none",
]
Number = Annotated[int, msgspec.Meta(ge=1, le=100)]


class Keyword(Strict, frozen=True, kw_only=True):
    # As the data writes it, with {X} for a number or dice, and {K} for a keyword of the target.
    name: str
    effect: Effect


class TypicalTarget(Strict, frozen=True, kw_only=True):
    name: str
    models: Number
    wounds: Number
    toughness: Small = 0
    # As a stat line has them. Empty for none.
    save: str = ""
    invulnerable: str = ""
    ignores: str = ""
    skill: Small = 0
    points: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0
    keywords: str = ""


class TypicalWeapon(Strict, frozen=True, kw_only=True):
    name: str
    hit: Annotated[int, msgspec.Meta(ge=2, le=6)]
    # Or the roll to wound, in a game whose weapons give that.
    strength: Small
    piercing: Small = 0
    damage: Number = 1


class AttackRule(Rule, frozen=True, kw_only=True, tag="attacks"):
    # A weapon's columns. One with no range, or with the `melee_range`, is for combat.
    range_stat: str = ""
    melee_range: str = ""
    attacks_stat: str = ""
    hit_stats: tuple[str, ...] = ()
    strength_stat: str = ""
    piercing_stat: str = ""
    damage_stat: str = ""
    keywords_stat: str = ""
    # The hits that one shot makes, as 3 or 3x3, and the type of the profile that the first uses.
    area_stat: str = ""
    direct_hit: str = ""
    # What the name of one of a weapon's several profiles begins with.
    profile_mark: str = ""

    # A model's columns, with those that the game's terms make of its other saves.
    toughness_stat: str = ""
    save_stat: str = ""
    health_stat: str = ""
    invulnerable_stat: str = ""
    ignore_stat: str = ""
    # Set where a model shoots by its own skill, and where it fights with its own stats.
    shooting_skill_stat: str = ""
    fighting_skill_stat: str = ""
    fighting_attacks_stat: str = ""

    # "ratio" doubles and halves, "difference" takes a step a point, "weapon" is the column itself.
    wounding: Literal["ratio", "difference", "weapon"] = "ratio"
    # With "difference": the most that strength may be under toughness. 0 is any.
    max_deficit: Small = 0
    # "worsens" the save, "denies" one that is no better, or "armour": saves on 7 - armour + it.
    piercing: Literal["worsens", "denies", "armour"] = "worsens"
    # The most that modifiers change a roll to hit or wound, or improve a save. 0 is no cap.
    max_modifier: Small = 1
    # Whether a natural 6 to hit or wound always succeeds, as a critical.
    criticals: bool = True
    # Whether damage goes on to the next model, and whether double the toughness slays outright.
    spills: bool = False
    slays_outright: bool = False
    # Whether like attacks roll their saves at once, resolved from the lowest roll up.
    sorted_saves: bool = False
    auto_wound_is_optional: bool = False

    cover: Literal["none", "save", "skill", "hit"] = "none"
    # Cover does not help a save this good against no piercing.
    best_save_in_cover: Small = 0
    # The ability that makes a unit harder to shoot, and whether it gives cover instead.
    stealth: str = ""
    stealth_gives_cover: bool = False
    long_range: Small = 0
    moved: Small = 0
    charge_attacks: Small = 0

    # What a model uses: "one" weapon, all but "sidearms" or else those, or "all".
    guns: Literal["sidearms", "one", "all"] = "sidearms"
    melee_weapons: Literal["one", "all"] = "one"
    # A model with one of these keywords shoots everything.
    shoots_all: tuple[str, ...] = ()
    # In a unit with this keyword, one model has one more attack with each weapon.
    champion: str = ""

    keywords: tuple[Keyword, ...] = ()
    # The same, by the name of a unit, an option or a trait.
    gear: tuple[Keyword, ...] = ()
    targets: tuple[TypicalTarget, ...] = ()
    weapons: tuple[TypicalWeapon, ...] = ()
