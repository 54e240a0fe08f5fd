"""Why not: what stands against a unit or an option, and the edits that would unlock it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.catalogue.offers import Offer, find_detachment
from rules.editing.edits import AddDetachment, AddUnit, SetOption
from rules.errors import InputError
from rules.planner import additions, needs
from rules.planner.beam import explore
from rules.planner.moves import Move
from rules.planner.proposals import SearchOutcome, propose
from rules.planner.repair import Repair, follow
from rules.planner.search import Search, State, Wishes
from rules.planner.sparing import sparingly
from rules.tree import fields, wording
from rules.tree.bounds import Bound
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.report import Report

_STEPS = 12_000
_WAYS = 3
_RULES_NAMED = 4


@dataclass(frozen=True)
class Unlock:
    name: str
    # What stands in the way. Empty if nothing does.
    reasons: tuple[str, ...]
    # Each proposal adds it, with the edits that it takes to break no rule but the points limit.
    outcome: SearchOutcome


def why_not(
    report: Report, parent_ref: str, key: str, faction: str = "", wishes: Wishes | None = None
) -> Unlock:
    """For an option under a pick, a unit in a detachment, or a detachment of `faction`."""
    name, reasons = _candidate(report, parent_ref, key, faction)[0].name, list[str]()
    run = partial(_unlock, report, parent_ref, key, faction, reasons)
    outcome = sparingly(run, wishes or Wishes())
    return Unlock(name, tuple(reasons), outcome)


def _has_no_idle_frame(state: State) -> bool:
    """A detachment that is added for its settings alone would be a trick, and no army."""
    new = (each for each in state.report.detachments if each.ref not in state.search.own_units)
    idle = (each for each in new if each.is_frame and each.ref not in state.search.kept)
    return all(each.points or each.detachments for each in idle)


def _unlock(
    report: Report, parent_ref: str, key: str, faction: str, reasons: list[str], wishes: Wishes
) -> tuple[SearchOutcome, Search]:
    search = Search(report, wishes, _STEPS)
    search.tolerate(iter(report.findings))
    node, move = _candidate(report, parent_ref, key, faction)
    # Asking lifts the lock on where it would go, and on nothing else in there.
    if node.detachment.ref in search.locked:
        search.locked |= {
            part.ref for part in (*node.detachment.children, *node.detachment.detachments)
        }
    search.locked -= {node.unit.ref, node.detachment.ref}
    reasons[:] = _why_hidden(node)
    objective = Repair(wanted=_WAYS, relevant=lambda finding: finding.code != "over-limit")
    objective.accepts, proven = _has_no_idle_frame, False
    with search.allowance(search.steps):
        if taken := follow(search.root, (move,)):
            reasons += list(dict.fromkeys(_why_barred(taken)))[:_RULES_NAMED]
            search.kept = {taken.made}
            # To take out one that the list already has would unlock nothing.
            wanted = _number_of(taken, node, parent_ref)
            objective.keeps = lambda state: _number_of(state, node, parent_ref) >= wanted
            proven = explore(taken, objective)
        else:
            proven = True
    if not objective.best:
        reasons += list(search.obstacles)[:_RULES_NAMED]
    outcome = SearchOutcome(tuple(map(propose, objective.best)), (), proven, search.spent)
    return outcome, search


def _number_of(state: State, node: Node, parent_ref: str) -> int:
    """A unit or a detachment counts anywhere in the list, and an option under its parent."""
    if node.parent and node.parent.role is PICK:
        parent = state.tree.by_ref.get(parent_ref)
        among = parent.children if parent else []
    else:
        among = state.report.items
    return sum(each.number for each in among if each.offer.id == node.offer.id)


def _why_barred(taken: State) -> Iterator[str]:
    """The rules that it would break. What it would merely lack is left to the proposals."""
    for finding in taken.errors.values():
        cause = finding.cause
        if (
            finding.source[1] == "hidden"
            or finding.code == "too-few"
            or finding.severity != "error"
        ):
            continue
        if isinstance(cause, Bound) and not cause.cost_type:
            yield f"{wording.at_most(cause)} {needs.to_be_raised(cause)}".strip()
        else:
            yield f"If you add it: {finding.plain_message}"


def _candidate(report: Report, parent_ref: str, key: str, faction: str) -> tuple[Node, Move]:
    tree = report.tree
    parent = tree.by_ref.get(parent_ref) if parent_ref else tree.root
    offer: Offer | None = None
    if parent and faction:
        book = report.game.book(report.game.faction(faction).key)
        offer = find_detachment(tree.detachments_for(parent, book), key)
        move: Move = AddDetachment(parent_ref, key, book.faction.key)
    elif parent and (offer := parent.menu.get(key)):
        step = additions.step_of(parent, offer)
        move = (
            AddUnit(parent_ref, key)
            if parent.role is DETACHMENT
            else SetOption(parent_ref, key, step)
        )
    if parent is None or offer is None:
        raise InputError("That unit or option is not on offer here.")
    return tree.absent(parent, offer), move


def _why_hidden(node: Node) -> Iterator[str]:
    assert node.parent
    is_unit = node.parent.role is DETACHMENT and node.kind != "detachment"
    if is_unit and not is_offered(node.parent, node.primary):
        yield f"Needs a detachment with a {node.offer.book.trait_name(node.primary)} slot."
    if fields.is_hidden(node):
        yield needs.to_be_shown(node)
