"""Whether a unit may join another, and whether that one has room for it."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from rules.catalogue.army_rules import LeadingRule
from rules.tree import wording
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.sizes import size
from rules.validators import associations
from rules.validators.leading.joiners import Joiner
from rules.validators.leading.text import Hosts, StandIn
from rules.validators.phrases import has_option, meanings
from rules.words import listing

# More joiners of one kind than this are too many, whatever their abilities say.
_MAX_JOINERS = 6


class Fault(NamedTuple):
    message: str
    # False where the join could not be checked.
    certain: bool = True


class Leading:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._rule = next((r for r in report.rules if isinstance(r, LeadingRule)), None)
        self._joiners: dict[Node, Joiner] = {}

    def joiner(self, unit: Node) -> Joiner:
        if unit not in self._joiners:
            self._joiners[unit] = Joiner(unit, self._rule)
        return self._joiners[unit]

    def covers(self, unit: Node) -> bool:
        """Whether the game says what this unit may join, if only that it may join nothing."""
        return self._rule is not None or bool(self.joiner(unit).associations)

    def _joined_to(self, host: Node) -> list[Node]:
        return [unit.unit for unit, other in self._report.tree.ties.joins if other is host]

    def fault(self, unit: Node, host: Node) -> Fault | None:
        if unit is host:
            return Fault(f"{unit.title} cannot join itself.")
        if DETACHMENT in (unit.role, host.role) or host.unit is not host:
            return Fault(f"{unit.title} cannot join {host.title}: only units join each other.")
        joiner, other = self.joiner(unit), self.joiner(host)
        for hosts, option in (need for says in joiner.says for need in says.needs):
            if hosts.fits(host) and not has_option(unit, option):
                return Fault(f"{unit.title} needs a {option} to join {host.title}.")
        texts = joiner.granted if joiner.associations else joiner.listed + joiner.granted
        stand_ins = (stand_in for says in other.says for stand_in in says.stand_ins)
        if (
            any(associations.allows(unit, found, host) for found in joiner.associations)
            or any(self._is_host(hosts, host) for hosts in texts)
            or any(_stands_in(stand_in, joiner) for stand_in in stand_ins)
        ):
            return None
        if joiner.is_unread or any(hosts.units.may_fit(host) for hosts in texts):
            message = f"It could not be read whether {unit.title} may join {host.title}."
            return Fault(f"{message} Check it by hand.", certain=False)
        if not joiner.can_join:
            return Fault(f"{unit.title} cannot join {host.title}: it is not a leader.")
        return Fault(f"{unit.title} cannot join {host.title}.{_instead(joiner, texts)}")

    def _is_host(self, hosts: Hosts, host: Node) -> bool:
        is_led = not hosts.led_by.items or any(map(hosts.led_by.fits, self._joined_to(host)))
        return is_led and (not hosts.units.items or hosts.units.fits(host))

    def is_full(self, host: Node, unit: Node) -> bool:
        """Whether `unit` would be one too many."""
        others = [other for other in self._joined_to(host) if other is not unit]
        crowds = self._crowds(host, [*others, unit], leave_to_data=False) if others else ()
        return any(unit in crowd for crowd in crowds)

    def _crowds(self, host: Node, units: list[Node], leave_to_data: bool) -> Iterator[list[Node]]:
        """Each set of joiners that cannot be in one unit together."""
        places: dict[tuple[str, str], list[Joiner]] = {}
        for joiner in map(self.joiner, units) if self._rule else ():
            place = joiner.role, "" if joiner.role else joiner.unit.offer.id
            places.setdefault(place, []).append(joiner)
            others = (self.joiner(unit) for unit in units if unit is not joiner.unit)
            if unwelcome := [other.unit for other in others if not joiner.welcomes(other)]:
                yield [joiner.unit, *unwelcome]
        for joiners in places.values():
            crowd = [joiner.unit for joiner in joiners]
            most = associations.max_partners(host, crowd)
            if most is not None:
                yield from [crowd] if len(crowd) > most and not leave_to_data else []
            elif not _fit_together(self.joiner(host), joiners):
                yield crowd

    def check(self) -> Iterator[Problem]:
        """Of the joins that the game has a rule for."""
        joined: dict[Node, list[Node]] = {}
        for source, host in self._report.tree.ties.joins:
            unit = source.unit
            if not (unit.known and host.known and self.covers(unit)):
                continue
            if not (fault := self.fault(unit, host)):
                joined.setdefault(host, []).append(unit)
            elif fault.certain:
                yield Problem("unavailable", fault.message, (unit, host), cause=self._rule)
            else:
                yield Problem("unchecked-rule", fault.message, (unit, host), "warning")
        for host, units in joined.items():
            for crowd in self._crowds(host, units, leave_to_data=True) if units[1:] else ():
                message = (
                    f"{host.title} is joined by {wording.names(crowd)}, and cannot take them "
                    "together. Move one to another unit, or undo its join."
                )
                yield Problem("too-many", message, tuple(crowd), gap=len(crowd) - 1)


def _stands_in(stand_in: StandIn, joiner: Joiner) -> bool:
    if not joiner.is_among(stand_in.leaders):
        return False
    known = joiner.unit.offer.book.keywords
    own = [item for hosts in joiner.listed + joiner.granted for item in hosts.units.items]
    wanted = stand_in.units.items
    # Both may name a unit that the data no longer has.
    same = {item.casefold() for item in own} & {item.casefold() for item in wanted}
    return not wanted or bool(same or {*meanings(known, own)} & {*meanings(known, wanted)})


def _instead(joiner: Joiner, texts: list[Hosts]) -> str:
    book = joiner.unit.offer.book
    names = [name for found in joiner.associations for name in associations.named(book, found)]
    for hosts in texts:
        leaders = listing(hosts.led_by.items, "or")
        units = [item.title() if item.isupper() else item for item in hosts.units.items]
        names += [f"{unit} led by {leaders}" for unit in units or ["a unit"]] if leaders else units
    return f" It can join {listing(dict.fromkeys(names), 'or')}." if names else ""


def _fit_together(host: Joiner, joiners: list[Joiner]) -> bool:
    """Whether they can be attached one after another, each beside those before it."""
    if len(joiners) > _MAX_JOINERS:
        return False
    return any(
        all(_fits_beside(host, order[n], order[:n]) for n in range(1, len(order)))
        for order in permutations(joiners)
    )


def _fits_beside(host: Joiner, joiner: Joiner, others: tuple[Joiner, ...]) -> bool:
    has_twin = any(other.unit.offer.id == joiner.unit.offer.id for other in others)
    for company in (company for says in joiner.says for company in says.company):
        # "A unit that it can lead" names none, and so means any.
        named = meanings(host.unit.offer.book.keywords, company.hosts.items)
        here = not named or company.hosts.fits(host.unit)
        welcome = all(other.is_among(company.leaders) for other in others)
        has_room = (company.several or not others[1:]) and (company.twins or not has_twin)
        if here and welcome and has_room:
            return True
    pair = (joiner.unit, others[0].unit)
    return not others[1:] and any(
        size(host.unit) >= room.size
        and (not room.needs.items or any(map(room.needs.fits, pair)))
        and not all(map(room.once.fits, pair))
        and not (has_twin and room.distinct)
        for says in host.says
        for room in says.rooms
    )
