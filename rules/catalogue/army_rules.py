"""Army rules and arrival rules: a few general kinds over traits, with their numbers in data.

Fields that name a trait hold its id. Fields that name factions hold keys or names.
"""

from fractions import Fraction
from typing import Annotated, Literal

import msgspec

from rules.catalogue.data import Trait

Roll = Annotated[int, msgspec.Meta(ge=1, le=12)]
Count = Annotated[int, msgspec.Meta(ge=0)]


class _Strict(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Rule(_Strict, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    name: str
    text: str = ""
    # The factions whose lists it applies to. Empty means all.
    factions: tuple[str, ...] = ()
    # Our choices where the rules are unclear. Pages show them beside the result.
    readings: tuple[str, ...] = ()
    unverified: str = ""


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
            raise ValueError(f"share must be a fraction from 0 to 1, such as 1/3, not {self.share}")


class Hold(_Strict, frozen=True, kw_only=True):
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


class WeaponsRule(Rule, frozen=True, kw_only=True, tag="weapons"):
    """An entry with one of `traits` always has the shared entry with the id `option`."""

    traits: tuple[str, ...]
    option: str


class Trigger(_Strict, frozen=True, kw_only=True):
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


class PossessionRule(Rule, frozen=True, kw_only=True, tag="possession"):
    """A unit with `trait` replaces the first model with the trait `host` that rolls `roll`."""

    trait: str
    host: str
    first_turn: Annotated[int, msgspec.Meta(ge=1, le=20)] = 1
    roll: Annotated[int, msgspec.Meta(ge=1, le=6)] = 6
    phase: str = ""


AnyRule = (
    TagRule
    | LeaderRule
    | AllyRule
    | TransportRule
    | JoiningRule
    | WeaponsRule
    | ReserveRule
    | PossessionRule
)


class RuleSet(_Strict, frozen=True, kw_only=True):
    """A game's rules, with the traits that attached rules bring along."""

    rules: tuple[AnyRule, ...] = ()
    traits: tuple[Trait, ...] = ()
