"""What the tracker needs to know of a list. None of it changes during a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.catalogue.army_rules import ReserveRule, VanishingRule
from rules.errors import InputError
from rules.odds import find_reserves
from rules.odds.allies import Vanisher, find_entries, find_placements, find_vanishers
from rules.odds.forecast import Reserve
from rules.odds.starts import Starts, find_starts
from rules.odds.vanishing import MAX_MODELS
from rules.tracker.tracks import Track, tracks_of
from rules.tree.nodes import Node
from rules.tree.report import Report

MAX_RESERVES = 100
# Before the refs of the opponent's units.
THEIRS = "their/"


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit or a detachment."""

    ref: str
    title: str
    tracks: tuple[Track, ...]
    # The refs of the detachments that it is in.
    within: tuple[str, ...]
    # The id of the reserve that is planned to bring it in. Empty if it is deployed.
    reserve: str


@dataclass(frozen=True, slots=True)
class Squad:
    """One model that checks for vanishing: the `number`th of its track."""

    name: str
    track: Track
    number: int

    @property
    def key(self) -> str:
        return f"{self.track.key}:{self.number}"


@dataclass(frozen=True, slots=True)
class Ally:
    unit: Unit
    squads: tuple[Squad, ...]
    rule: VanishingRule


def _rollers(report: Report) -> tuple[list[Reserve], list[Vanisher]]:
    reserves, vanishers = find_reserves(report), find_vanishers(report)
    if len(reserves) > MAX_RESERVES:
        raise InputError(f"This list has more than {MAX_RESERVES} reserves.")
    if sum(vanisher.models for vanisher in vanishers) > MAX_MODELS:
        raise InputError(f"This list has more than {MAX_MODELS} squads that can vanish.")
    return reserves, vanishers


def _passengers(reserve: Reserve, report: Report, starts: Starts) -> Iterator[Reserve]:
    """Each that it carries, as it would roll alone: by its own rule, or else by its carrier's."""
    for node in (report.tree.by_ref[ref] for ref in reserve.refs):
        rule = starts.rules.get(node, reserve.rule)
        if node.ref != reserve.id and reserve.cargo and isinstance(rule, ReserveRule):
            yield replace(
                reserve,
                id=node.ref,
                refs=(node.ref,),
                names=(node.name,),
                title=report.tree.distinct_title(node),
                cargo=(),
                points=starts.points(node),
                rule=rule,
                triggers=tuple(t for t in rule.triggers if node.has_trait(t.trait)),
            )


def _their_units(report: Report) -> Iterator[Unit]:
    """They have counters, and no rolls."""
    for item in report.items:
        ref = THEIRS + item.ref
        yield Unit(
            ref=ref,
            title=f"Their {report.tree.distinct_title(item)}",
            tracks=tuple(replace(t, key=THEIRS + t.key, owner=ref) for t in tracks_of(item)),
            within=tuple(THEIRS + above.ref for above in item.ancestors() if above.ref),
            reserve="",
        )


class Setup:
    def __init__(self, report: Report, opponent: Report | None = None) -> None:
        self.report = report
        self.round_name = report.game.terms.rounds[0]
        # Why no roll is tracked, in a list that has too many. Its counters still work.
        self.refusal = ""
        try:
            reserves, vanishers = _rollers(report)
        except InputError as error:
            reserves, vanishers, self.refusal = [], [], f"{error} So no roll is tracked."
        self.reserves = {reserve.id: reserve for reserve in reserves}
        starts = find_starts(report)
        # By the id of the reserve that carries them.
        self.passengers = {r.id: list(_passengers(r, report, starts)) for r in reserves}
        self.carriers = {p.id: key for key, its in self.passengers.items() for p in its}
        rollers = [each for r in reserves for each in (r, *self.passengers[r.id])]
        self.places = {reserve.id: place for place, reserve in enumerate(rollers)}
        self.hosts = {host.id: host for r in reserves for host in r.hosts}
        self.triggers = {t.name: t for r in rollers for t in r.triggers}
        host_refs = {host.ref for host in self.hosts.values()}
        theirs = {unit.ref: unit for unit in _their_units(opponent)} if opponent else {}
        self.units: dict[str, Unit] = theirs | {
            item.ref: Unit(
                ref=item.ref,
                title=report.tree.distinct_title(item),
                tracks=tuple(tracks_of(item, host_refs)),
                within=tuple(above.ref for above in item.ancestors() if above.ref),
                reserve=leader.ref if reserves and (leader := starts.leader(item)) else "",
            )
            for item in report.items
        }
        self.tracks = {track.key: track for unit in self.units.values() for track in unit.tracks}
        # By the ref of each unit or detachment: its own tracks, and those of all that is in it.
        self.tracks_in: dict[str, list[Track]] = {ref: [] for ref in self.units}
        for unit in self.units.values():
            for ref in (unit.ref, *unit.within):
                self.tracks_in[ref] += unit.tracks
        self.entries = {entry.node.ref: entry for entry in find_entries(report, alone=True)}
        self.placements = {node.ref: rule for node, rule in find_placements(report).items()}
        self.allies = {v.node.ref: self._ally(v.node, v.rule) for v in vanishers}

    @property
    def has_rolls(self) -> bool:
        return bool(self.reserves or self.allies)

    def title(self, reserve_id: str) -> str:
        """A reserve's name, numbered if it has namesakes."""
        unit = self.units.get(reserve_id)
        return unit.title if unit else self.reserves[reserve_id].title

    def host_title(self, host_id: str) -> str:
        host = self.hosts[host_id]
        owner = self.units[self.tracks[host.ref].owner].title
        return f"{host.title} ({owner})" if host.unit else owner

    def _ally(self, node: Node, rule: VanishingRule) -> Ally:
        nodes = self.report.tree.by_ref
        squads = (
            Squad(f"{track.name} {n}" if track.models > 1 else track.name, track, n)
            for track in self.tracks_in[node.ref]
            if track.owner == node.ref or rule.character not in nodes[track.owner].traits
            for n in range(1, track.models + 1)
        )
        return Ally(self.units[node.ref], tuple(squads), rule)
