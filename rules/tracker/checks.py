"""The kinds of roll that a turn can ask for: what each needs, and what its dice do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rules.catalogue.army_rules import EntryRule, PlacementRule, PossessionRule
from rules.catalogue.rule_base import Rule
from rules.errors import InputError
from rules.odds.allies import length
from rules.odds.dice import SIDES
from rules.odds.forecast import Host, Reserve
from rules.tracker.events import MAX_DISTANCE, Throw
from rules.tracker.setup import Ally, Squad
from rules.tracker.state import RollOutcome, State
from rules.words import counted

# Takes a number of sides, and gives a face from 1.
Die = Callable[[int], int]

CLOCK = 12
TOWARD = " toward {} o'clock, with 12 straight ahead."
_EDGES = ("near", "left", "far", "right")


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


@dataclass(frozen=True, kw_only=True)
class Check:
    kind: ClassVar[str]
    # One that the player may settle with dice of their own, and not record.
    optional: ClassVar[bool] = False

    # Names it in a stored log, so it must never change.
    key: str
    title: str
    needs: str
    rule: Rule
    phase: str
    # Its place within its phase.
    order: tuple[int, ...]
    sides: tuple[int, ...] = (SIDES,)

    def roll(self, die: Die) -> tuple[int, ...]:
        return tuple(map(die, self.sides))

    def verify(self, throw: Throw) -> None:
        self._verify_faces(throw.dice)
        if len(throw.dice) != len(self.sides):
            raise InputError(f"This roll takes {_dice(len(self.sides))}, not {len(throw.dice)}.")

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        raise NotImplementedError

    def _verify_faces(self, dice: tuple[int, ...]) -> None:
        for face, sides in zip(dice, self.sides, strict=False):
            if not 1 <= face <= sides:
                raise InputError(f"A D{sides} cannot roll {face}. It shows 1 to {sides}.")


@dataclass(frozen=True, kw_only=True)
class Arrival(Check):
    kind = "arrival"
    reserve: Reserve
    face: int

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        if throw.dice[0] < self.face:
            return RollOutcome("Stays in reserve.")
        state.arrived[self.reserve.id] = state.turn
        entry = state.setup.entries.get(self.reserve.id)
        ways = {"own edge": "Arrives at your table edge.", "teleport": "Arrives by teleport."}
        return RollOutcome(ways.get(entry.way if entry else "", "Arrives."), "good")


@dataclass(frozen=True, kw_only=True)
class Possession(Check):
    """One die for each host in turn, until one is taken."""

    kind = "possession"
    rule: PossessionRule
    reserve: Reserve
    hosts: tuple[Host, ...]

    def roll(self, die: Die) -> tuple[int, ...]:
        dice: list[int] = []
        while len(dice) < len(self.hosts) and not (dice and dice[-1] >= self.rule.roll):
            dice.append(die(SIDES))
        return tuple(dice)

    def verify(self, throw: Throw) -> None:
        dice, roll = throw.dice, self.rule.roll
        self._verify_faces(dice)
        if len(dice) > len(self.hosts):
            raise InputError(f"That is {len(dice)} dice for {counted(len(self.hosts), 'host')}.")
        if any(face >= roll for face in dice[:-1]):
            raise InputError(f"Stop at the first {roll}: the hosts after it do not roll.")
        if len(dice) < len(self.hosts) and not (dice and dice[-1] >= roll):
            more = counted(len(self.hosts) - len(dice), "more host")
            raise InputError(f"No {roll} yet, so roll for {more}.")

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        if throw.dice[-1] < self.rule.roll:
            return RollOutcome("Nobody is possessed.")
        host = self.hosts[len(throw.dice) - 1]
        track = state.setup.tracks[host.ref]
        state.counts[track.key] = (state.models_left(track) - 1) * track.each
        state.possessed[host.id] = self.reserve.id
        state.arrived[self.reserve.id] = state.turn
        return RollOutcome(f"Arrives in place of {state.setup.host_title(host.id)}.", "good")


@dataclass(frozen=True, kw_only=True)
class Scatter(Check):
    """The scatter die, the dice of the drift, and its direction on a clock.

    The die's highest faces are its Hits. A player's own dice can end after a Hit, or the drift.
    """

    kind = "scatter"
    optional = True
    rule: PlacementRule

    @staticmethod
    def dice_for(rule: PlacementRule) -> tuple[int, ...]:
        return (*[SIDES] * (1 + rule.dice), CLOCK)

    @property
    def hits(self) -> range:
        return range(SIDES - self.rule.hit_faces + 1, SIDES + 1)

    @property
    def can_drift(self) -> bool:
        return len(self.hits) < SIDES

    def hit(self) -> tuple[int, ...]:
        """The dice of a Hit on the player's own scatter die."""
        if not self.hits:
            raise InputError("This marker always drifts.")
        return (SIDES,)

    def arrow(self, drift: tuple[int, ...], hour: int | None) -> tuple[int, ...]:
        """The dice of an arrow on the player's own scatter die."""
        if not self.can_drift:
            raise InputError("This marker never drifts.")
        if len(drift) != self.rule.dice:
            raise InputError(f"The drift takes {_dice(self.rule.dice)}, not {len(drift)}.")
        return (1, *drift) if hour is None else (1, *drift, hour)

    def verify(self, throw: Throw) -> None:
        dice = throw.dice
        if dice and len(dice) == (1 if dice[0] in self.hits else 1 + self.rule.dice):
            self._verify_faces(dice)
        else:
            super().verify(throw)

    def drifts(self, total: int) -> str:
        return f"The marker drifts {length(total, self.rule.measure)}"

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        if throw.dice[0] in self.hits:
            return RollOutcome("The marker stays, on a Hit.", "good")
        drift, hour = throw.dice[1 : 1 + self.rule.dice], throw.dice[1 + self.rule.dice :]
        return RollOutcome(self.drifts(sum(drift)) + (TOWARD.format(*hour) if hour else "."))


@dataclass(frozen=True, kw_only=True)
class Edge(Check):
    kind = "edge"
    optional = True
    rule: EntryRule

    @property
    def names(self) -> tuple[str, ...]:
        """Of the edge that each face stands for, where they have names."""
        return _EDGES if self.rule.edges == len(_EDGES) else ()

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        (face,) = throw.dice
        if self.names:
            return RollOutcome(f"Enters at the {self.names[face - 1]} edge.")
        return RollOutcome(f"Enters at edge {face}, counting clockwise from the nearest.")


@dataclass(frozen=True, kw_only=True)
class Vanishing(Check):
    kind = "vanishing"
    ally: Ally
    squads: tuple[Squad, ...]

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        rolls = zip(self.squads, throw.dice, strict=True)
        moving = [squad for squad, face in rolls if face <= self.ally.rule.roll]
        state.drifting |= {squad.key for squad in moving}
        if not moving:
            return RollOutcome("Nothing moves.", "good")
        return RollOutcome(f"{', '.join(s.name for s in moving)} must move toward the edge.")


@dataclass(frozen=True, kw_only=True)
class Move(Check):
    kind = "move"
    ally: Ally
    squad: Squad
    # From the edge, as far as the tracker knows.
    distance: int

    def verify(self, throw: Throw) -> None:
        super().verify(throw)
        if throw.distance is None or not 0 <= throw.distance <= MAX_DISTANCE:
            raise InputError(f"Give the distance from the edge, from 0 to {MAX_DISTANCE}.")

    def resolve(self, state: State, throw: Throw) -> RollOutcome:
        move, measure = sum(throw.dice), self.ally.rule.measure
        rest = (throw.distance or 0) - move
        moves = f"Moves {length(move, measure)}"
        if rest < 0:
            state.vanished[self.ally.unit.ref] = state.turn
            return RollOutcome(
                f"{moves} and leaves the table. {self.ally.unit.title} vanishes.", "bad"
            )
        state.distances[self.squad.key] = rest
        return RollOutcome(f"{moves}, and stops {length(rest, measure)} from the edge.")
