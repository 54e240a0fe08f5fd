"""How a game stands."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.odds.forecast import Host, Reserve
from rules.tracker.events import Ended, Side, Throw
from rules.tracker.scores import Scoreboard
from rules.tracker.setup import Ally, Setup, Squad, Unit
from rules.tracker.tracks import Track

if TYPE_CHECKING:
    from rules.tracker.checks import Check


@dataclass(frozen=True, slots=True)
class RollOutcome:
    text: str
    # "good", "bad", or empty when nothing came of it.
    tone: str = ""


@dataclass(frozen=True, slots=True)
class MadeRoll:
    check: Check
    throw: Throw
    outcome: RollOutcome


@dataclass
class State:
    setup: Setup
    turn: int = 1
    # For this turn alone: the triggers that hold, the checks made, and the squads that must move.
    held: set[str] = field(default_factory=set)
    made: dict[str, MadeRoll] = field(default_factory=dict)
    drifting: set[str] = field(default_factory=set)
    # The turn in which each reserve arrived, and each ally vanished.
    arrived: dict[str, int] = field(default_factory=dict)
    vanished: dict[str, int] = field(default_factory=dict)
    # The reserve that took each host.
    possessed: dict[str, str] = field(default_factory=dict)
    # The hosts whose order the player has changed. The others follow, as in the battle plan.
    host_order: tuple[str, ...] = ()
    distances: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    killed: set[str] = field(default_factory=set)
    # Whose part of the turn it is, once the player has said.
    acting: Side | None = None
    scores: dict[tuple[int, Side, str], int] = field(default_factory=dict)
    ended: Ended | None = None
    # Each event's turn, and a sentence for each thing that it did.
    story: list[tuple[int, list[str]]] = field(default_factory=list)

    def copy(self) -> State:
        changing = {name: copy(value) for name, value in vars(self).items() if name != "setup"}
        return State(self.setup, **changing)

    @property
    def board(self) -> Scoreboard:
        return Scoreboard(self.setup.report.game.terms, self.scores)

    def is_removed(self, ref: str) -> bool:
        """Whether it, or a detachment that it is in, was marked as killed or has vanished."""
        refs = (ref, *self.setup.units[ref].within)
        return any(each in self.killed or each in self.vanished for each in refs)

    def is_gone(self, ref: str) -> bool:
        tracks = self.setup.tracks_in[ref]
        return self.is_removed(ref) or (bool(tracks) and not any(map(self.left, tracks)))

    def left(self, track: Track) -> int:
        return 0 if self.is_removed(track.owner) else self.counts.get(track.key, track.full)

    def models_left(self, track: Track) -> int:
        return -(-self.left(track) // track.each)

    def most(self, track: Track) -> int:
        """What it can be brought back up to. A possessed model never returns."""
        taken = sum(self.setup.hosts[host].ref == track.key for host in self.possessed)
        return (track.models - taken) * track.each

    def waiting(self) -> list[Reserve]:
        """Those that still roll. The passengers of one that died in reserve roll for themselves."""
        found = []
        for reserve in self.setup.reserves.values():
            if reserve.id not in self.arrived:
                lost = self.is_gone(self.leader(reserve))
                found += self.aboard(reserve.id) if lost else [reserve]
        return found

    def aboard(self, carrier: str) -> list[Reserve]:
        """Its passengers that are alive and have not come in alone."""
        passengers = self.setup.passengers.get(carrier, ())
        return [p for p in passengers if p.id not in self.arrived and not self.is_gone(p.id)]

    def stranded(self) -> list[Reserve]:
        carriers = dict.fromkeys(self.setup.carriers.values())
        lost = (key for key in carriers if key not in self.arrived and self.is_gone(key))
        return [passenger for key in lost for passenger in self.aboard(key)]

    def has_rolled(self, reserve: Reserve) -> bool:
        """Whether this turn's roll for it is made. Its transport's roll was for it too."""
        keys = f"arrive:{reserve.id}", f"possess:{reserve.id}"
        carrier = self.setup.carriers.get(reserve.id)
        return any(key in self.made for key in (*keys, f"arrive:{carrier}"))

    def bringer(self, unit: Unit) -> str:
        """The id of the reserve that brings it in, or that did. Empty if it is deployed."""
        for ref in (unit.ref, *unit.within):
            if carrier := self.setup.carriers.get(ref):
                lost = carrier not in self.arrived and self.is_gone(carrier)
                return ref if lost or ref in self.arrived else unit.reserve
        return unit.reserve

    def hosts_left(self, reserve: Reserve) -> list[Host]:
        """In rolling order."""
        alive = {h.ref: self.models_left(self.setup.tracks[h.ref]) for h in reserve.hosts}
        found = []
        for host in reserve.hosts:
            if host.id not in self.possessed and alive[host.ref]:
                alive[host.ref] -= 1
                found.append(host)
        return self.in_rolling_order(found)

    def in_rolling_order(self, hosts: Iterable[Host]) -> list[Host]:
        places = {host: place for place, host in enumerate(self.host_order)}
        return sorted(hosts, key=lambda host: places.get(host.id, len(places)))

    def first_check(self, ally: Ally) -> int | None:
        """The turn of its first check for vanishing. None unless it is on the table."""
        since = self.arrived.get(self.bringer(ally.unit)) if ally.unit.reserve else 1
        return None if since is None or not self.squads_left(ally) else since + ally.rule.delay

    def squads_left(self, ally: Ally) -> list[Squad]:
        return [squad for squad in ally.squads if squad.number <= self.models_left(squad.track)]

    def distance(self, squad: Squad) -> int:
        """Where its last move left it, and before any, where the battle plan puts it."""
        return self.distances.get(squad.key, self.setup.report.army.battle_plan.allies.distance)

    def leader(self, reserve: Reserve) -> str:
        return reserve.id if reserve.id in self.setup.units else reserve.refs[0]
