"""The player's settings for the battle plan. They change odds, and never points or legality.

A ref here may name something that has since left the list. Whoever reads it passes over that.
"""

from typing import Annotated, Literal

import msgspec

LAST_TURN = 20
MAX_ROLLS = 20
# Nothing adds to a posted roll, so a die must be able to show it.
Face = Annotated[int, msgspec.Meta(ge=1, le=6)]


class Setting(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Base of all settings. Their bounds are in their types, which list files are checked by."""


class Deployment(Setting, frozen=True, kw_only=True):
    """Where a unit or detachment starts, in place of what the game's rules say."""

    # The roll needed in each turn from `first_turn`, the last holding on. Empty means deployed.
    rolls: Annotated[tuple[Face, ...], msgspec.Meta(max_length=MAX_ROLLS)] = ()
    first_turn: Annotated[int, msgspec.Meta(ge=1, le=LAST_TURN)] = 1


MAX_FRIENDS = 6
Distance = Annotated[int, msgspec.Meta(ge=0, le=200)]


class PlacementPlan(Setting, frozen=True, kw_only=True):
    # How far the marker may drift and still do.
    within: Distance = 6


class AlliesPlan(Setting, frozen=True, kw_only=True):
    own_edge: bool = True
    # How far every squad stands from the nearest table edge.
    distance: Distance = 10


class Defence(Setting, frozen=True, kw_only=True):
    """What a unit that is shot at has. A friend's own stats come first, where the data has them."""

    resilience: Annotated[int, msgspec.Meta(ge=1, le=10)] = 3
    armour: Annotated[int, msgspec.Meta(ge=0, le=10)] = 0
    # The roll that it needs, or None for no special save.
    special_save: Annotated[int, msgspec.Meta(ge=2, le=6)] | None = None


class ShootingPlan(Setting, frozen=True, kw_only=True):
    # The ref of the unit that shoots, and the weapon's name. By default, the list's first.
    unit: str = ""
    weapon: str = ""
    # None is half the weapon's range.
    distance: Distance | None = None
    cover: Literal["none", "soft", "hard"] = "none"
    moved: bool = False
    hard_target: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0
    height: Annotated[int, msgspec.Meta(ge=0, le=10)] = 1
    target: Defence = Defence()
    # The hits that one area makes. None is the full area.
    hits: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    # The friendly units in the target's combat, by ref.
    friends: Annotated[dict[str, Defence], msgspec.Meta(max_length=MAX_FRIENDS)] = {}
    # The ref of the unit that takes shots that go astray. By default, the one that shoots.
    scapegoat: str = ""
    # What the scapegoat has, if it is not in the combat, and what the unit that shoots has.
    scapegoat_defence: Defence = Defence()
    crew: Defence = Defence()
    # What a wound on the player's own side counts for, in percent of a wound on the enemy.
    caution: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 100


class Question(Setting, frozen=True, kw_only=True):
    """Are all of these reserves, or any one of them, there by that turn?"""

    refs: tuple[str, ...] = ()
    any_one: bool = False
    turn: Annotated[int, msgspec.Meta(ge=1, le=LAST_TURN)] = 3


class BattlePlan(Setting, frozen=True, kw_only=True):
    deployments: dict[str, Deployment] = msgspec.field(default_factory=dict, name="postings")
    # The ids of the hosts that roll first, in order. The rest follow, cheapest first.
    host_order: tuple[str, ...] = ()
    question: Question = Question()
    placement: PlacementPlan = PlacementPlan()
    allies: AlliesPlan = AlliesPlan()
    shooting: ShootingPlan = ShootingPlan()
    # The refs of the units and detachments that the planner leaves as they are.
    locked: tuple[str, ...] = ()
