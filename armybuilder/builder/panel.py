"""The controls of the unit or detachment that is open."""

import zlib
from dataclasses import dataclass, field

from armybuilder.presenters.outline import dom_id
from rules.catalogue.army_rules import LeaderRule
from rules.choices.availability import commonest
from rules.choices.options import Option, Options
from rules.choices.pairings import Pairing, Partner, pairings
from rules.datasheets.card import Card, card
from rules.numbers import Number, pretty
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.sizes import main_model, size, size_holder, size_range
from rules.words import counted, listing

# A longer group starts folded, unless something must still be chosen from it.
_MAX_UNFOLDED = 7


@dataclass(slots=True)
class Control:
    """One line of the options: a "group", a "toggle", a "radio", a "stepper", or "included"."""

    style: str
    id: str
    name: str
    # The ref of the pick that it is under, and the option's key.
    parent: str
    key: str
    count: int
    hint: str = ""
    price: str = ""
    reason: str = ""
    # True when its group already gives the same reason.
    echo: bool = False
    over: str = ""
    hidden: bool = False
    unverified: str = ""
    faulty: bool = False
    # The count that a press sets, or the step of a stepper.
    amount: int = 1
    # For a group: whether it starts closed, and what bars several of its members.
    folded: bool = False
    note: str = ""
    chosen: str = ""
    # What it always comes with, when there is nothing to choose under it.
    carries: str = ""
    members: list["Control"] = field(default_factory=list)
    parts: list["Part"] = field(default_factory=list)


@dataclass(slots=True)
class Part:
    """A pick with options of its own."""

    ref: str
    id: str
    # Empty when it is the only pick of its option.
    title: str
    chosen: str
    controls: list[Control]
    pairings: list[Pairing]
    # The options that it always has, in a line.
    included: str
    number: int
    # Whether it is a stack of models that could each be given other options.
    splits: bool
    faulty: bool
    # Picks that the data no longer has, which can only be removed.
    unknown: list[Node]


@dataclass(slots=True)
class Panel:
    ref: str
    label: str
    part: Part
    card: Card
    hidden: int
    size: int | None = None
    size_hint: str = ""
    # The detachments that a unit can be in, if there is a choice.
    other_detachments: list[Partner] = field(default_factory=list)
    # Pairings that the data says nothing about.
    free_pairings: list[Pairing] = field(default_factory=list)

    @property
    def is_paired(self) -> bool:
        return any(pairing.current for pairing in self.free_pairings)


def panel(report: Report, node: Node, show_hidden: bool) -> Panel:
    assert node.part is not None
    builder = _Controls(report, node, show_hidden)
    found = Panel(node.ref, node.part.label, builder.part(node, ""), card(node), builder.hidden)
    found.free_pairings = [pairing for pairing in found.part.pairings if not pairing.checked]
    found.part.pairings = [pairing for pairing in found.part.pairings if pairing.checked]
    if builder.plain:
        found.size = size(node)
        each = _price(builder.plain_price, "each")
        found.size_hint = ", ".join(filter(None, [_range(*size_range(node)), each]))
    if node.role is not DETACHMENT:
        homes = [
            Partner(detachment)
            for detachment in report.detachments
            if detachment is node.detachment
            or (detachment.offer.book is node.offer.book and is_offered(detachment, node.primary))
        ]
        found.other_detachments = homes if homes[1:] else []
    return found


def _range(fewest: int, most: int | None) -> str:
    if most is None:
        return f"at least {fewest}" if fewest else ""
    if fewest == most:
        return str(most)
    return f"{fewest}–{most}" if fewest else f"up to {most}"


def _price(points: Number, suffix: str = "") -> str:
    return f"{counted(points, 'pt')} {suffix}".strip() if points else ""


def _chosen(picks: list[Node]) -> str:
    return listing((pick.title for pick in picks for _ in range(min(pick.number, 99))), most=4)


def _each(name: str, count: int, models: int) -> str:
    return name if count == models else f"{count} × {name}"


class _Controls:
    def __init__(self, report: Report, unit: Node, show_hidden: bool) -> None:
        self._report = report
        self._options = Options(report, show_hidden)
        self._holder = size_holder(unit) if unit.role is not DETACHMENT else None
        fewest, most = size_range(unit) if self._holder else (1, 1)
        # The model that the size control stands for.
        resizable = self._holder and (fewest != most or size(unit) != most)
        self.plain = main_model(self._holder) if self._holder and resizable else None
        # With several kinds of model to count, the plain one needs its own line beside them.
        models = self._holder.menu.models if self._holder else []
        self._mixed = sum(not 0 <= model.written_range[1] <= 1 for model in models) > 1
        self.plain_price: Number = 0

    @property
    def hidden(self) -> int:
        return self._options.hidden

    def part(self, node: Node, title: str) -> Part:
        is_pick = node.role is not DETACHMENT
        options = self._options.of(node) if is_pick else []
        controls = self._controls(node, options, False)
        fixed = [
            c for c in controls if c.style == "included" and not (c.parts or c.reason or c.carries)
        ]
        return Part(
            ref=node.ref,
            id=dom_id(node.ref),
            title=title,
            chosen=_chosen(node.children) if title else "",
            controls=[control for control in controls if control not in fixed],
            pairings=pairings(self._report, node) if is_pick else [],
            included=", ".join(_each(c.name, c.count, node.number) for c in fixed),
            number=node.number,
            splits=is_pick and node.number > 1 and node.known and node.entry.instanced,
            faulty=any(control.faulty for control in controls),
            unknown=[child for child in node.children if is_pick and not child.known],
        )

    def _controls(self, parent: Node, options: list[Option], required: bool) -> list[Control]:
        controls: list[Control] = []
        for option in options:
            offer = option.offer
            control = Control(
                style="group",
                id=f"{dom_id(parent.ref)}-{zlib.crc32(offer.key.encode()):x}",
                name=option.name,
                parent=parent.ref,
                key=offer.key,
                count=option.count,
                reason=option.hidden or option.barred,
                hidden=bool(option.hidden),
                unverified=offer.unverified,
                faulty=not option.hidden and option.out_of_range,
            )
            if not offer.is_group:
                self._leaf(control, parent, option, required)
                if (
                    offer is not self.plain
                    or parent is not self._holder
                    or self._mixed
                    or control.parts
                ):
                    controls.append(control)
                continue
            control.members = self._controls(parent, option.members, option.fewest > 0)
            is_squad = self.plain is not None and offer in self.plain.groups
            if is_squad or (offer.flatten and not control.faulty):
                controls += control.members
            elif control.members:
                self._group(control, parent, option)
                controls.append(control)
        return controls

    def _group(self, control: Control, parent: Node, option: Option) -> None:
        wanted = _range(option.fewest, option.most)
        control.hint = f"choose {wanted}" if option.fewest else wanted
        control.chosen = _chosen(option.picks)
        leaves = [member for member in control.members if member.style != "group"]
        control.note = commonest(leaf.reason for leaf in leaves if leaf.reason != control.reason)
        for leaf in leaves:
            leaf.echo = leaf.reason in (control.note, control.reason)
        nested = parent.unit is not parent
        long = len(option.members) > _MAX_UNFOLDED or bool(option.hidden) or nested
        only_groups = all(member.style == "group" for member in control.members)
        is_wanted = option.count < option.fewest or self._has_missing_leader(option)
        control.folded = long and (nested or not only_groups) and not is_wanted

    def _has_missing_leader(self, group: Option) -> bool:
        """Whether one of its options would give the army the leader that it lacks."""
        lacked = {
            problem.cause.trait
            for problem in self._report.problems
            if problem.code == "leader-missing" and isinstance(problem.cause, LeaderRule)
        }
        return any(lacked.intersection(m.offer.traits) for m in group.members if not m.hidden)

    def _leaf(self, control: Control, parent: Node, option: Option, required: bool) -> None:
        offer, each = option.offer, parent.number
        is_model = offer in parent.menu.models
        if offer is self.plain:
            self.plain_price = option.points
        single = option.exclusive or (option.most == each and (each == 1 or offer.collective))
        if option.count and (offer.innate or option.count == option.fewest == option.most):
            control.style, control.reason = "included", option.hidden
        elif single and option.count in (0, each) and offer is not self.plain:
            control.style = "radio" if option.exclusive else "toggle"
            stays = option.exclusive and required
            control.amount = each if stays or not option.count else 0
        else:
            control.style = "stepper"
            control.amount = each if offer.collective else 1
            control.hint = _range(option.fewest, option.most)
            # At its own maximum, the hint already says so.
            control.reason = option.hidden or ("" if option.count == option.most else option.barred)
        control.over = pretty(option.over) if option.over and control.style != "included" else ""
        several = control.style == "stepper" or option.count > 1
        control.price = _price(
            option.points, "each" if several and (is_model or option.count) else ""
        )
        for number, pick in enumerate(option.picks, 1):
            stack = f" (× {pick.number})" if pick.number > 1 else ""
            part = self.part(pick, f"{pick.title} {number}{stack}" if option.picks[1:] else "")
            if part.controls or part.pairings or part.unknown:
                control.parts.append(part)
            else:
                control.carries = part.included
