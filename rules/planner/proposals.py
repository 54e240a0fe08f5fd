"""What a search gives back, in words."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rules.army.model import CARRIED_BY, JOINS, Army
from rules.editing.applying import apply
from rules.editing.edits import (
    Pair,
    Remove,
    Replace,
    ReplaceFaction,
    SetOption,
    SetSize,
    SetTrait,
    Transfer,
)
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.planner.moves import Addition, Move, Moves, Step, target_of
from rules.planner.search import State
from rules.tree import wording
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.sizes import size, size_holder
from rules.words import listing


@dataclass(frozen=True)
class Description:
    """An edit in words."""

    text: str
    # What it adds to the total.
    points: Number


@dataclass(frozen=True)
class Proposal:
    """A list that the evaluator has checked, and the edits that lead to it."""

    report: Report
    moves: Moves
    edits: tuple[Description, ...]
    # The points that its edits take off the player's list.
    lost: Number
    # For an aim: the figure that it reaches.
    figure: Fraction | None = None

    @property
    def army(self) -> Army:
        return self.report.army


@dataclass(frozen=True)
class SearchOutcome:
    # The best first.
    proposals: tuple[Proposal, ...]
    # With no proposal: the rules that cannot be met together, or none if the steps ran out first.
    conflict: tuple[str, ...] = ()
    # True when the search has shown that nothing better exists.
    proven: bool = False
    steps: int = 0
    # For an aim: true if nothing helps but taking reserves out.
    only_removal_helps: bool = False

    @property
    def ran_out(self) -> bool:
        return not (self.proposals or self.conflict or self.proven)


@dataclass
class _EditLine:
    """The moves with one target: the first of them, and the lists before and after them all."""

    move: Move
    before: Report
    after: Report
    made: str
    points: Number = 0
    moves: list[Move] = field(default_factory=list)


def propose(state: State, figure: Fraction | None = None, start: State | None = None) -> Proposal:
    """Makes the moves afresh from the player's list, so that what is shown is what is applied."""
    start = start or state.search.root
    moves, report = state.moves[len(start.moves) :], start.report
    lines: dict[Hashable, _EditLine] = {}
    for move in moves:
        army, made, _ = apply(report.army, report.game, move)
        after, node = evaluate(army, report.game), report.tree.by_ref.get(move.ref)
        key: Hashable = made if isinstance(move, Addition) else target_of(move)
        if node and node.unit.ref in lines and isinstance(move, Step | Remove):
            key = node.unit.ref  # a new unit is described once, as it ends up
        line = lines.setdefault(key, _EditLine(move, report, after, made))
        line.after, line.points = after, line.points + after.points - report.points
        line.moves.append(move)
        report = after
    texts = ((_describe(line, start.tree.by_ref), line.points) for line in lines.values())
    edits = (Description(text, points) for text, points in texts if text)
    return Proposal(report, moves, tuple(edits), state.lost - start.lost, figure)


def _title(node: Node) -> str:
    return node.tree.distinct_title(node)


def _place(node: Node) -> str:
    is_itself = node.unit is node or node.title == node.unit.title
    return _title(node.unit) if is_itself else f"{node.title} in {_title(node.unit)}"


def _describe(line: _EditLine, own: Mapping[str, Node]) -> str:
    """What the player has is named as in their list: twins are renumbered as edits are made."""
    move, before, after = line.moves[-1], line.before.tree.by_ref, line.after.tree.by_ref
    if isinstance(line.move, Addition):
        return _introduce(after[line.made]) if line.made in after else ""
    if isinstance(move, ReplaceFaction):
        return f"Change the faction to {line.after.game.heads[move.faction].name}"
    node = own.get(move.ref, before[move.ref])
    match move:
        case Remove():
            return f"Remove {_title(node)}"
        case SetSize():
            was, now = size(before[move.ref]), size(after[move.ref])
            verb = "Cut" if now < was else "Grow"
            return (
                f"{verb} {_title(node)} from {was} to {now} models"
                if was != now
                else f"Set the size of {_title(node)} to {now}"
            )
        case SetTrait() if move.key:
            return f"Give {_title(node)} the trait {node.offer.book.trait_name(move.key)}"
        case SetTrait():
            return f"Take the trait off {_title(node)}"
        case Pair():
            return _pairing(node, move.key, own.get(move.to, after.get(move.to)))
        case Transfer():
            return f"Move {_title(node)} to {_title(own.get(move.to, after[move.to]))}"
        case Replace():
            return f"Replace {_place(node)} with {after[move.ref].name}"
    holder = node if isinstance(move, SetOption) else node.parent
    assert holder
    return _exchange(before[holder.ref], after.get(holder.ref), _place(holder))


def _pairing(node: Node, kind: str, partner: Node | None) -> str:
    if partner is None:
        return f"Unload {_title(node)}" if kind == CARRIED_BY else f"Let {_place(node)} stand alone"
    pattern = {CARRIED_BY: "Put {} in {}", JOINS: "Have {} join {}"}.get(kind, "Assign {} to {}")
    return pattern.format(_place(node), _title(partner))


def _contents(holder: Node | None) -> Counter[str]:
    counts: Counter[str] = Counter()
    for child in holder.children if holder else ():
        counts[child.title] += child.number
    return counts


def _exchange(before: Node, after: Node | None, place: str) -> str:
    had, has = _contents(before), _contents(after)
    gone, come = listing(had - has), listing(has - had)
    if gone and come:
        return f"Swap {gone} for {come} in {place}"
    if gone:
        return f"Drop {gone} from {place}"
    return f"Add {come} to {place}" if come else f"Rearrange the options of {place}"


def _introduce(node: Node) -> str:
    tree = node.tree
    if node.role is DETACHMENT:
        ally = f" ({node.offer.book.faction.name})" if node.faction != tree.army.faction else ""
        return f"Add {_title(node)}{ally}"
    holder = size_holder(node)
    models = holder.menu.models if holder else []
    plain = max(
        (n for n in node.descendants() if n.offer in models), key=lambda n: n.number, default=None
    )
    chosen = [
        pick
        for pick in node.descendants()
        if pick is not plain and pick.known and not pick.entry.fixed
        if pick.own_points or (pick.parent is node and not holder)
    ]
    number = f" ({size(node)} models)" if holder and size(node) > 1 else ""
    options = f" with {wording.names(chosen)}" if chosen else ""
    home = f" to {_title(node.detachment)}" if tree.detachments[1:] else ""
    return f"Add {node.title}{number}{options}{home}"
