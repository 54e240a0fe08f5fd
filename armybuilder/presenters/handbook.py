"""One faction's units and rules, as they stand in an empty list."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.army.model import Army, ArmyDetachment
from rules.caching import cached_property
from rules.catalogue.army_rules import ReserveRule, TagRule, TermsRule, TextRule
from rules.catalogue.data import walk_info
from rules.catalogue.game import Game
from rules.catalogue.logic import LIMIT_FIELD
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.choices.availability import hidden_reason
from rules.choices.options import Option, Options
from rules.choices.prices import price
from rules.choices.searching import found_by
from rules.datasheets.datasheet import Datasheet, datasheet
from rules.editing.applying import apply
from rules.editing.edits import AddUnit
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.sizes import size_holder, size_range
from rules.upgrade.changes.naming import Names

_DETACHMENT_REF = "d1"
# Options of options are followed this deep, and only so many stat lines are gathered.
_MAX_DEPTH = 3
_MAX_OPTIONS = 400


@dataclass(frozen=True)
class ListedUnit:
    key: str
    name: str
    points: Number
    hidden: str
    unverified: str


@dataclass
class OptionLine:
    """An option, or a group of them."""

    name: str
    points: Number
    fewest: int
    most: int | None
    is_group: bool
    members: list["OptionLine"] = field(default_factory=list)


@dataclass(frozen=True)
class Sheet:
    name: str
    points: Number
    sizes: tuple[int, int | None] | None
    datasheet: Datasheet
    options: list[OptionLine]
    limits: list[str]


@dataclass(frozen=True)
class Formation:
    name: str
    points: Number
    squads: str
    # Each slot that has limits, with them.
    slots: list[tuple[str, str]]
    traits: list[str]


class _OptionTree:
    def __init__(self, report: Report) -> None:
        self._options = Options(report)
        # A node for each option that it has listed.
        self.offered: list[Node] = []

    def under(self, parent: Node, depth: int) -> list[OptionLine]:
        return self._lines(parent, self._options.of(parent), depth)

    def _lines(self, parent: Node, options: list[Option], depth: int) -> list[OptionLine]:
        return [self._line(parent, option, depth) for option in options if not option.hidden]

    def _line(self, parent: Node, option: Option, depth: int) -> OptionLine:
        offer, each = option.offer, parent.number
        most = option.most and max(option.most // each, 1)
        line = OptionLine(option.name, option.points, option.fewest // each, most, offer.is_group)
        if offer.is_group:
            line.members = self._lines(parent, option.members, depth)
        elif len(self.offered) < _MAX_OPTIONS:
            node = option.picks[0] if option.picks else parent.tree.absent(parent, offer)
            node.number = node.number or 1  # a stand-in has none, and options are per model
            self.offered.append(node)
            line.members = self.under(node, depth + 1) if depth < _MAX_DEPTH else []
        return line


class Handbook:
    def __init__(self, game: Game, key: str) -> None:
        self._game = game
        self.book = game.book(key)
        self._sentences = Names(game, key).sentences
        first = next((offer.path for offer in self.book.detachments if not offer.hidden), "")
        detachment = ArmyDetachment(ref=_DETACHMENT_REF, key=first, name="", faction=key)
        self._army = Army(game=game.info.slug, faction=key, detachments=(detachment,))

    def sections(self, search: str) -> list[tuple[str, list[ListedUnit]]]:
        """The units by slot, in the order of the detachments' slots."""
        report = evaluate(self._army, self._game)
        by_slot: dict[str, list[ListedUnit]] = {
            s: [] for d in self.book.detachments for s in d.slots
        }
        for offer in self.book.units.leaves:
            node = report.tree.absent(report.detachments[0], offer)
            if found_by(node, search) is not None:
                unit = ListedUnit(
                    offer.key, node.name, price(node), hidden_reason(node), offer.unverified
                )
                by_slot.setdefault(node.primary, []).append(unit)
        return [
            (
                self.book.trait_name(slot) or "Other",
                sorted(units, key=lambda unit: (bool(unit.hidden), unit.name.casefold())),
            )
            for slot, units in by_slot.items()
            if units
        ]

    def sheet(self, key: str) -> Sheet | None:
        if self.book.units.get(key) is None:
            return None
        army, ref, _ = apply(self._army, self._game, AddUnit(_DETACHMENT_REF, key))
        report = evaluate(army, self._game)
        unit, tree = report.tree.by_ref[ref], _OptionTree(report)
        lines = tree.under(unit, 1)
        sizes = size_range(unit) if size_holder(unit) else None
        limits = self._limits(unit.offer)
        return Sheet(unit.name, unit.points, sizes, datasheet(unit, tree.offered), lines, limits)

    def _limits(self, offer: Offer) -> list[str]:
        """Those on counts and points that hold as written."""
        fields = ("selections", self.book.points_type.id)
        limits = (
            limit
            for limit in offer.limits
            if limit.value > 0 and limit.id not in offer.effects
            if limit.field.removeprefix(LIMIT_FIELD) in fields
        )
        # A unit's or a slot's parent is the detachment, which goes without saying.
        sentences = (self._sentences.limit(limit).replace(" in its parent", "") for limit in limits)
        return list(dict.fromkeys(sentences))

    @cached_property
    def formations(self) -> list[Formation]:
        def walk(offers: list[DetachmentOffer]) -> Iterator[DetachmentOffer]:
            for offer in (offer for offer in offers if not offer.hidden):
                yield offer
                yield from walk(offer.detachments)

        return [
            Formation(
                offer.name,
                offer.costs.get(self.book.points_type.id, 0),
                ", ".join(f"{squad.count} × {squad.name}" for squad in offer.squads),
                [
                    (slot.name, " ".join(limits))
                    for slot in offer.slots.values()
                    if (limits := self._limits(slot)) and not slot.hidden
                ],
                [self.book.trait_name(trait) for trait in offer.traits],
            )
            for offer in {o.path: o for o in walk(self.book.detachments)}.values()
        ]

    @cached_property
    def army_rules(self) -> list[tuple[str, str, tuple[str, ...]]]:
        """The name, the text and our readings of each."""
        found = []
        for rule in self.book.rules:
            text = rule.text
            if isinstance(rule, ReserveRule):
                rolls = ", ".join(f"{roll}+" for roll in rule.rolls)
                text = f"{text} Rolls from turn {rule.first_turn}: {rolls}.".strip()
            if not isinstance(rule, TagRule | TermsRule | TextRule) and (text or rule.readings):
                found.append((rule.name, text, rule.readings))
        return found

    @cached_property
    def glossary(self) -> list[tuple[str, str]]:
        files = self.book.unit_files
        rules = walk_info(item for file in files for item in (*file.info, *file.shared_info))
        named = [*(item for item in rules if item.kind == "rule"), *self.book.traits.values()]
        texts = {item.name: item.text for item in reversed(named) if item.text and not item.hidden}  # type: ignore[attr-defined]
        return sorted(texts.items(), key=lambda pair: pair[0].casefold())
