"""Army rules and arrival rules: a few general kinds over traits, with their numbers in data.

Fields that name a trait hold its id. Fields that name factions hold keys or names.
"""

from fractions import Fraction
from typing import Annotated, Literal

import msgspec

from rules.catalogue.attack_rule import AttackRule
from rules.catalogue.data import Trait
from rules.catalogue.rule_base import Rule, Small, Strict
from rules.errors import FieldError

Roll = Annotated[int, msgspec.Meta(ge=1, le=12)]
Count = Annotated[int, msgspec.Meta(ge=0)]
Faces = Annotated[int, msgspec.Meta(ge=0, le=6)]
Dice = Annotated[int, msgspec.Meta(ge=1, le=8)]

# The fields of any rule, or of any part of one, that hold the id of a trait.
TRAIT_FIELDS = (
    *("trait", "stand_in", "barred", "carrier", "capacity", "load", "host"),
    *("character", "solitary", "attached", "melee", "teleport"),
    *("stationary", "into_combat", "tracking", "artillery", "boost"),
)


class TagRule(Rule, frozen=True, kw_only=True, tag="tag"):
    """Gives `traits` to entries by name, so that rules can be attached to imported data."""

    traits: tuple[str, ...]
    units: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class LeaderRule(Rule, frozen=True, kw_only=True, tag="leader"):
    """The army has `min` to `max` units with `trait`, on themselves or on an option."""

    trait: str
    # What to call one in a message: "Chaos Lord or Daemon Prince".
    title: str
    min: Count = 1
    max: Count = 1
    # A unit with this trait counts toward the minimum, but not toward the maximum.
    stand_in: str = ""


class CapRule(Rule, frozen=True, kw_only=True, tag="cap"):
    """A list has each of these units at most `max` times. Fields hold names, and not ids.

    With neither `units` nor `keywords`, it is about every unit.
    """

    max: Count = 0
    units: tuple[str, ...] = ()
    # A unit has one as a keyword, or as a mark in square brackets in its name.
    keywords: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


class AllyRule(Rule, frozen=True, kw_only=True, tag="allies"):
    """Detachments of the `allies` factions may join a list of one of the `hosts` factions.

    A game that has such a rule allows no other faction's detachments in a list.
    """

    allies: tuple[str, ...]
    hosts: tuple[str, ...]
    # What to call a host in a message: "a Space Marine Chapter".
    host_title: str = ""
    # When set, each ally needs a detachment trait, and all the same. This is what it is called.
    trait_title: str = ""
    barred: str = ""
    # The most that allies may cost, as a fraction such as "1/3" of `base`.
    share: str = ""
    # "limit" is the agreed limit, or the total when the list has none.
    base: Literal["limit", "total"] = "limit"

    def __post_init__(self) -> None:
        try:
            valid = not self.share or ("e" not in self.share and 0 <= Fraction(self.share) <= 1)
        except (ValueError, ZeroDivisionError):
            valid = False
        if not valid:
            given = self.share.replace("{", "{{").replace("}", "}}")
            raise FieldError(
                f"{{}} must be a fraction from 0 to 1, such as 1/3, not {given}", "share"
            )


class Hold(Strict, frozen=True, kw_only=True):
    """One kind of room in a transport. A trait's value is the room given or taken, by default 1."""

    name: str
    capacity: str
    load: str


class TransportRule(Rule, frozen=True, kw_only=True, tag="transport"):
    """What has the trait `carrier` carries its own faction, and no carrier, within its holds."""

    carrier: str
    holds: tuple[Hold, ...]


class JoiningRule(Rule, frozen=True, kw_only=True, tag="joining"):
    """Characters and attached models join rank-and-file units: those with none of these traits."""

    character: str
    solitary: str
    attached: str


class LeadingRule(Rule, frozen=True, kw_only=True, tag="leading"):
    """Units join those that their own abilities name. Fields hold names, and not ids."""

    # The abilities that list what a unit may lead. A unit takes one joiner of each.
    abilities: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class CapacityRule(Rule, frozen=True, kw_only=True, tag="capacity"):
    """A transport says in a sentence what it carries."""

    # The words before the number in that sentence.
    opening: Annotated[str, msgspec.Meta(min_length=1)]


class BattleSize(Strict, frozen=True, kw_only=True):
    # The name of the option.
    name: str
    points: Annotated[int, msgspec.Meta(ge=1, le=10_000_000)]


class BattleSizeRule(Rule, frozen=True, kw_only=True, tag="battle-size"):
    """The options of the army setting called `setting` each stand for a points limit."""

    setting: str
    sizes: Annotated[tuple[BattleSize, ...], msgspec.Meta(min_length=1)]
    # The name of an option in that setting whose count is the limit, whatever the size.
    own_limit: str = ""


class OptionalRule(Rule, frozen=True, kw_only=True, tag="optional"):
    """The army settings with these names may be left empty, though the data asks for a choice."""

    settings: tuple[str, ...]


class OtherName(Strict, frozen=True, kw_only=True):
    name: str
    # The data's name for it.
    means: str = ""


class Wording(Strict, frozen=True, kw_only=True):
    # A keyword that the data uses for its own bookkeeping.
    name: str
    # Each follows some words. "The detachment has no ...", and "... is not available while ...".
    noun: str = ""
    lacking: str = ""
    # After "Needs": for a unit that must have it, and for a detachment that must have none.
    needs: str = ""
    room: str = ""


class TermsRule(Rule, frozen=True, kw_only=True, tag="terms"):
    """What the game calls things. An empty field has the names of `packs/common.yaml`."""

    # Columns of stat lines. A weapon can have wounds too, so it is told by another column.
    wound_stats: tuple[str, ...] = ()
    weapon_stats: tuple[str, ...] = ()
    vehicle_stats: tuple[str, ...] = ()
    # Columns that only a model's line has, and those that make a profile an ability.
    model_stats: tuple[str, ...] = ()
    text_stats: tuple[str, ...] = ()
    # The columns that the status adds up over all models, besides wounds.
    totals: tuple[str, ...] = ()
    # What the status calls the number of things to deploy, if the game counts them.
    drops: tuple[str, ...] = ()
    # Each as its heading on the stat line, and what keywords and abilities call it.
    saves: tuple[OtherName, ...] = ()
    # How a faction's keyword begins, and the categories that are no keyword at all.
    faction_prefixes: tuple[str, ...] = ()
    not_keywords: tuple[str, ...] = ()
    # Keywords of units.
    characters: tuple[str, ...] = ()
    vehicles: tuple[str, ...] = ()
    # Words that a transport has somewhere on its card.
    transports: tuple[str, ...] = ()
    # The option that marks who commands the army.
    commanders: tuple[str, ...] = ()
    # A word in the names of the option groups that events want listed.
    enhancements: tuple[str, ...] = ()
    # The setting that chooses the army's own rules.
    army_settings: tuple[str, ...] = ()
    # The slots that hold settings, and the settings that only change what is shown or allowed.
    setting_slots: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    # The options that change a unit's size.
    size_options: tuple[str, ...] = ()
    wordings: tuple[Wording, ...] = ()
    # A sentence of the data's own messages is left out if it has one of these words.
    app_words: tuple[str, ...] = ()
    # What the game calls one go of both players.
    rounds: tuple[str, ...] = ()
    # What players score in each round, which decides the game, and what they gain and spend.
    scores: tuple[str, ...] = ()
    pools: tuple[str, ...] = ()
    # The keywords, or marks in names, of units that events often leave out.
    retired: tuple[str, ...] = ()


class TextRule(Rule, frozen=True, kw_only=True, tag="text"):
    """How the game's players write their lists. It adds to `packs/common.yaml`."""

    # The styles of text that are offered first.
    styles: tuple[str, ...] = ()
    # For a faction, a detachment, a unit, a setting or an option.
    other_names: tuple[OtherName, ...] = ()
    # What stands over a group of units.
    headings: tuple[str, ...] = ()
    # Those that we write, each with the keyword of its units. One with none takes the rest.
    unit_headings: tuple[OtherName, ...] = ()
    # What stands over detachments that are bought whole.
    hired_headings: tuple[str, ...] = ()
    # How a line begins that needs no pick.
    remarks: tuple[str, ...] = ()
    # Words before a colon that only say what kind of option follows.
    labels: tuple[str, ...] = ()
    # Words between two names.
    conjunctions: tuple[str, ...] = ()
    # Wargear that apps and the data count differently, and that decides nothing.
    basic_gear: tuple[str, ...] = ()
    # Settings for which a list names all that it could choose.
    alternatives: tuple[str, ...] = ()
    # The heading, without its number, over a unit and those that have joined it.
    attached_headings: tuple[str, ...] = ()
    # The label before each one's role there, and the roles of the unit that is joined.
    role_labels: tuple[str, ...] = ()
    host_roles: tuple[str, ...] = ()


class WeaponsRule(Rule, frozen=True, kw_only=True, tag="weapons"):
    """An entry with one of `traits` always has the shared entry with the id `option`."""

    traits: tuple[str, ...]
    option: str
    # The trait of the other weapons for close combat. A model part that has one fights with it.
    melee: str = ""


class Trigger(Strict, frozen=True, kw_only=True):
    """An event that adds `bonus` to that turn's roll for every unit with `trait`."""

    name: str
    trait: str
    text: str = ""
    bonus: int = 1


class ReserveRule(Rule, frozen=True, kw_only=True, tag="reserve"):
    """Units or detachments with `trait`, and allies from `allies`, roll a D6 a turn to arrive."""

    trait: str = ""
    allies: tuple[str, ...] = ()
    first_turn: Annotated[int, msgspec.Meta(ge=1, le=20)] = 1
    # The roll needed in each turn from `first_turn`. The last one holds for all later turns.
    rolls: Annotated[tuple[Roll, ...], msgspec.Meta(min_length=1)]
    phase: str = ""
    triggers: tuple[Trigger, ...] = ()
    # What a sentence calls all that arrive by it, in the plural: "daemons".
    noun: str = ""


class PossessionRule(Rule, frozen=True, kw_only=True, tag="possession"):
    """A unit with `trait` replaces the first model with the trait `host` that rolls `roll`."""

    trait: str
    host: str
    first_turn: Annotated[int, msgspec.Meta(ge=1, le=20)] = 1
    roll: Annotated[int, msgspec.Meta(ge=1, le=6)] = 6
    phase: str = ""
    noun: str = ""


class PlacementRule(Rule, frozen=True, kw_only=True, tag="placement"):
    """What has `trait` arrives on a round marker, which may drift in a random direction."""

    trait: str
    # The marker's diameter.
    marker: Small = 5
    # On this many faces of a D6 the marker stays. On the others it drifts by `dice` D6.
    hit_faces: Faces = 2
    dice: Dice = 2
    measure: str = '"'


class EntryRule(Rule, frozen=True, kw_only=True, tag="entry"):
    """What has `trait`, and allies from `allies`, enter by their own edge, else by a random one."""

    trait: str = ""
    allies: tuple[str, ...] = ()
    # What has this trait teleports instead.
    teleport: str = ""
    edges: Annotated[int, msgspec.Meta(ge=1, le=6)] = 4


class VanishingRule(Rule, frozen=True, kw_only=True, tag="vanishing"):
    """Each model of what has `trait`, and of allies from `allies`, rolls a D6 a turn in play.

    On `roll` or less it moves `dice` D6 toward the edge. If it crosses, all of them are removed.
    """

    trait: str = ""
    allies: tuple[str, ...] = ()
    # An upgrade with this trait is part of another model, and does not roll.
    character: str = ""
    roll: Annotated[int, msgspec.Meta(ge=1, le=6)] = 1
    dice: Dice = 4
    measure: str = "cm"
    # The first check is this many turns after the turn of arrival.
    delay: Small = 1
    phase: str = ""


class RestrictionRule(Rule, frozen=True, kw_only=True, tag="restriction"):
    """What a unit's card says that it cannot do, when its models have `trait`."""

    trait: str
    # These hold when every model in the unit has the trait, and these for any model that has it.
    whole_unit: tuple[str, ...] = ()
    each_model: tuple[str, ...] = ()


class ShootingRule(Rule, frozen=True, kw_only=True, tag="shooting"):
    """Rolls to hit, to wound and to save. A weapon is any profile with an aim and a strength."""

    aim_stat: str
    range_stat: str
    shots_stat: str
    strength_stat: str
    piercing_stat: str
    area_stat: str
    wounds_stat: str
    health_stat: str
    resilience_stat: str
    armour_stat: str
    special_save_stat: str
    # The type of the profile that one hit of each of a weapon's areas uses instead.
    direct_hit: str
    measure: str = '"'

    # What each takes off the roll to hit.
    long_range: Small = 1
    moved: Small = 1
    soft_cover: Small = 1
    hard_cover: Small = 2

    # The rest are traits, each with its numbers. This one cannot both move and shoot.
    stationary: str = ""
    # Shoots into combat, where each hit goes to a friend on `stray_roll` or more.
    into_combat: str = ""
    stray_roll: Roll = 4
    # Adds its bonus against a hard target at long range.
    tracking: str = ""
    tracking_bonus: Small = 1
    # Ignores cover, and adds its bonus against a target of `tall_height` or more.
    artillery: str = ""
    tall_height: Small = 5
    tall_bonus: Small = 1
    # May add `boost_bonus` after seeing its rolls, if the trait has no value or `boost_value`.
    boost: str = ""
    boost_value: str = "to hit"
    boost_bonus: Small = 2
    # The faces of the D6 that follows on which the shots go to a friend, or the crew is hit.
    astray_faces: Faces = 2
    backfire_faces: Faces = 2
    backfire_hits: Small = 3
    backfire_strength: Small = 4
    backfire_piercing: Small = 10

    def __post_init__(self) -> None:
        if self.astray_faces + self.backfire_faces > 6:
            raise FieldError(
                "{} and {} cannot add up to more than 6", "astray_faces", "backfire_faces"
            )


AnyRule = (
    TagRule
    | LeaderRule
    | CapRule
    | AllyRule
    | TransportRule
    | JoiningRule
    | LeadingRule
    | CapacityRule
    | BattleSizeRule
    | OptionalRule
    | TermsRule
    | TextRule
    | WeaponsRule
    | ReserveRule
    | PossessionRule
    | PlacementRule
    | EntryRule
    | VanishingRule
    | RestrictionRule
    | ShootingRule
    | AttackRule
)


class RuleSet(Strict, frozen=True, kw_only=True):
    """A game's rules, with the traits that attached rules bring along."""

    rules: tuple[AnyRule, ...] = ()
    traits: tuple[Trait, ...] = ()
