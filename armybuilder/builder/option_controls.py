"""A unit's options, as the controls that set them."""

import zlib
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from armybuilder.builder.selects import Select, pairing_select
from armybuilder.common.view_data import ViewData
from armybuilder.presenters.outline import dom_id
from rules.catalogue.army_rules import LeaderRule
from rules.catalogue.offers import Offer
from rules.choices.availability import commonest
from rules.choices.options import Option, Options
from rules.choices.pairings import Pairing, pairings
from rules.choices.searching import has_text
from rules.choices.size_steps import size_steps
from rules.numbers import Number, plain
from rules.tree.bounds import Bound
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.sizes import main_model, size, size_holder, size_range
from rules.words import counted, listing

# A longer group starts folded, unless something must still be chosen from it.
_MAX_UNFOLDED = 7

Style = Literal["toggle", "radio", "stepper", "included"]


class Control(ViewData, frozen=True, kw_only=True):
    """The line of one option."""

    style: Style
    id: str
    name: str
    # The ref of the pick that it is under, and the option's key.
    parent: str
    key: str
    count: int
    # The count that switches it on, or the step of a stepper.
    amount: int
    # Whether a tap can switch it off.
    is_optional: bool
    hint: str
    price: str
    # What one more would add to the total, for the page to set against what is left.
    adds: str
    reason: str
    # True when its group already gives the same reason.
    echo: bool = False
    unverified: str
    faulty: bool
    # What it always comes with, when there is nothing to choose under it.
    carries: str
    has_text: bool
    parts: list["Part"]

    @property
    def step_down(self) -> int:
        return -self.amount

    @property
    def count_after_tap(self) -> int:
        return 0 if self.count and self.is_optional else self.amount


class Group(ViewData, frozen=True, kw_only=True):
    style: Literal["group"] = "group"
    id: str
    name: str
    hint: str
    reason: str
    # What bars several of its members.
    note: str
    chosen: str
    faulty: bool
    # Whether a problem is about it, or about anything inside it.
    troubled: bool
    folded: bool
    members: list["Control | Group"]


class Part(ViewData, frozen=True, kw_only=True):
    """A pick with options of its own."""

    ref: str
    id: str
    # Empty when it is the only pick of its option.
    title: str
    chosen: str
    controls: list[Control | Group]
    pairings: list[Select]
    # The options that it always has, in a line.
    included: str
    number: int
    # Whether it is a stack of models that could each be given other options.
    splits: bool
    faulty: bool
    troubled: bool
    # Picks that the data no longer has, as (ref, title). They can only be removed.
    unknown: list[tuple[str, str]]


class SizeChoice(ViewData, frozen=True, kw_only=True):
    models: int
    points: Number
    is_current: bool
    # The option that gives this size, and its count. With none, the size itself is set.
    key: str
    count: int


class SizeControl(ViewData, frozen=True, kw_only=True):
    ref: str
    models: int
    hint: str
    # Whether it can have any number in a range, besides the steps.
    is_counted: bool
    steps: list[SizeChoice]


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


def _id(parent: Node, option: Option) -> str:
    return f"{dom_id(parent.ref)}-{zlib.crc32(option.offer.key.encode()):x}"


def _is_fixed(control: Control) -> bool:
    return control.style == "included" and not (control.parts or control.reason or control.carries)


def _troubled(report: Report, unit: Node) -> Iterator[tuple[Node | None, Offer]]:
    """Each (parent, option or group) on the way from the unit to what a problem is about."""
    for finding in (finding for finding in report.findings if unit.ref in finding.refs):
        about = finding.cause.node if isinstance(finding.cause, Bound) else None
        for node in (node for node in (*finding.nodes, about) if node):
            for part in (node, *node.ancestors()):
                yield from ((part.parent, offer) for offer in (part.offer, *part.offer.groups))
                yield part, part.offer


class OptionControls:
    def __init__(self, report: Report, unit: Node, show_hidden: bool) -> None:
        self._report, self._unit = report, unit
        self._options = Options(report, show_hidden)
        self._holder = size_holder(unit) if unit.role is not DETACHMENT else None
        fewest, most = size_range(unit) if self._holder else (1, 1)
        resizable = fewest != most or size(unit) != most
        # The model that the size control stands for.
        self._plain = main_model(self._holder) if self._holder and resizable else None
        self._plain_price: Number = 0
        # With several kinds of model to count, the plain one needs its own line beside them.
        models = self._holder.menu.models if self._holder else []
        self._mixed = sum(not 0 <= model.written_range[1] <= 1 for model in models) > 1
        self._steps = size_steps(unit) if self._holder else []
        self._step_keys = {getattr(step.edit, "key", "") for step in self._steps}
        self._troubled = set(_troubled(report, unit))
        self._lacked_leaders = {
            finding.cause.trait
            for finding in report.findings
            if finding.code == "leader-missing" and isinstance(finding.cause, LeaderRule)
        }

    @property
    def hidden(self) -> int:
        return self._options.hidden

    def size(self) -> SizeControl | None:
        """Call it after `part`, which finds the price of a model."""
        if not (self._plain or self._steps):
            return None
        hints = [_range(*size_range(self._unit)), _price(self._plain_price, "each")]
        hint = ", ".join(filter(None, hints))
        steps = [
            SizeChoice(
                models=step.models,
                points=step.points,
                is_current=step.is_current,
                key=getattr(step.edit, "key", ""),
                count=step.edit.count or 0,
            )
            for step in self._steps
        ]
        return SizeControl(
            ref=self._unit.ref,
            models=size(self._unit),
            hint=hint,
            is_counted=bool(self._plain),
            steps=steps,
        )

    def part(self, node: Node, title: str, ways: list[Pairing]) -> Part:
        is_pick = node.role is not DETACHMENT
        controls = self._controls(node, self._options.of(node) if is_pick else [], False)
        fixed = [c for c in controls if isinstance(c, Control) and _is_fixed(c)]
        return Part(
            ref=node.ref,
            id=dom_id(node.ref),
            title=title,
            chosen=_chosen(node.children) if title else "",
            controls=[control for control in controls if control not in fixed],
            pairings=[pairing_select(way) for way in ways],
            included=", ".join(
                c.name if c.count == node.number else f"{c.count} × {c.name}" for c in fixed
            ),
            number=node.number,
            splits=is_pick and node.number > 1 and node.known and node.entry.instanced,
            faulty=any(control.faulty for control in controls),
            troubled=(node, node.offer) in self._troubled,
            unknown=[(c.ref, c.title) for c in node.children if is_pick and not c.known],
        )

    def _controls(
        self, parent: Node, options: list[Option], required: bool
    ) -> list[Control | Group]:
        controls: list[Control | Group] = []
        for option in options:
            offer = option.offer
            if not offer.is_group:
                control = self._control(parent, option, required)
                is_the_size = offer is self._plain and parent is self._holder and not self._mixed
                is_the_size |= parent is self._unit and offer.key in self._step_keys
                if control.parts or not is_the_size:
                    controls.append(control)
                continue
            members = self._controls(parent, option.members, option.fewest > 0)
            is_squad = self._plain is not None and offer in self._plain.groups
            if is_squad or (offer.flatten and not option.is_faulty):
                controls += members
            elif members:
                controls.append(self._group(parent, option, members))
        return controls

    def _group(self, parent: Node, option: Option, members: list[Control | Group]) -> Group:
        wanted, reason = _range(option.fewest, option.most), option.hidden
        leaves = [member for member in members if isinstance(member, Control)]
        note = commonest(leaf.reason for leaf in leaves if leaf.reason != reason)
        is_nested = parent.unit is not parent
        is_long = len(option.members) > _MAX_UNFOLDED or bool(option.hidden)
        troubled = (parent, option.offer) in self._troubled
        is_wanted = (
            troubled
            or option.count < option.fewest
            or any(
                self._lacked_leaders.intersection(m.offer.traits)
                for m in option.members
                if not m.hidden
            )
        )
        return Group(
            id=_id(parent, option),
            name=option.name,
            hint=f"choose {wanted}" if option.fewest else wanted,
            reason=reason,
            note=note,
            chosen=_chosen(option.picks),
            faulty=option.is_faulty,
            troubled=troubled,
            folded=(is_nested or (is_long and bool(leaves))) and not is_wanted,
            members=[
                replace(m, echo=True)
                if m.reason and m.reason in (note, reason) and isinstance(m, Control)
                else m
                for m in members
            ],
        )

    def _style(self, parent: Node, option: Option) -> Style:
        offer, each = option.offer, parent.number
        if option.count and (offer.innate or option.count == option.fewest == option.most):
            return "included"
        is_single = option.exclusive or (option.most == each and (each == 1 or offer.collective))
        if is_single and option.count in (0, each) and offer is not self._plain:
            return "radio" if option.exclusive else "toggle"
        return "stepper"

    def _control(self, parent: Node, option: Option, required: bool) -> Control:
        offer, style = option.offer, self._style(parent, option)
        if offer is self._plain:
            self._plain_price = option.points
        is_stepper = style == "stepper"
        # At a stepper's own maximum, its hint already says so.
        is_explained = style == "included" or (is_stepper and option.count == option.most)
        several = (is_stepper or option.count > 1) and (option.count or offer in parent.menu.models)
        parts, carries = [], ""
        for number, pick in enumerate(option.picks, 1):
            stack = f" (× {pick.number})" if pick.number > 1 else ""
            title = f"{pick.title} {number}{stack}" if option.picks[1:] else ""
            part = self.part(pick, title, pairings(self._report, pick))
            if part.controls or part.pairings or part.unknown:
                parts.append(part)
            else:
                carries = part.included
        return Control(
            style=style,
            id=_id(parent, option),
            name=option.name,
            parent=parent.ref,
            key=offer.key,
            count=option.count,
            amount=1 if is_stepper and not offer.collective else parent.number,
            is_optional=not (option.exclusive and required),
            hint=_range(option.fewest, option.most) if is_stepper else "",
            price=_price(option.points, "each" if several else ""),
            adds=plain(option.adds) if option.adds > 0 and style != "included" else "",
            reason=option.hidden or ("" if is_explained else option.barred),
            unverified=offer.unverified,
            faulty=option.is_faulty,
            carries=carries,
            has_text=style != "included" and has_text(offer),
            parts=parts,
        )
