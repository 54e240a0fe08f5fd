"""Why not: what stands against a unit or an option, and the edits that would unlock it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.catalogue.logic import Condition
from rules.catalogue.offers import Offer, find_detachment
from rules.changes.naming import Names
from rules.choices.bars import hidden_reason
from rules.errors import InputError
from rules.evaluation import fields, wording
from rules.evaluation.checks import is_offered
from rules.evaluation.conditions import LIMIT_FIELD, measure
from rules.evaluation.nodes import ABSENT, FORCE, GROUP, ROSTER, Node
from rules.evaluation.report import Report
from rules.evaluation.scopes import is_instance, resolve
from rules.numbers import pretty
from rules.planner import levers, stock
from rules.planner.beam import explore
from rules.planner.mending import Mending, follow
from rules.planner.moves import Move
from rules.planner.proposals import Proposal, propose
from rules.planner.search import Search, Wishes
from rules.words import listing

_STEPS = 12_000
_WAYS = 3
_NEEDS_NAMED = 4


@dataclass(frozen=True)
class Unlock:
    name: str
    # What stands in the way. Empty if nothing does.
    reasons: tuple[str, ...]
    # Each adds it, with the edits that it takes for that to break no rule but the points limit.
    proposals: tuple[Proposal, ...]


def why_not(
    report: Report, parent_ref: str, key: str, faction: str = "", wishes: Wishes | None = None
) -> Unlock:
    """For an option under a pick, a unit in a detachment, or a detachment of `faction`."""
    search = Search(report, wishes or Wishes(), _STEPS)
    search.tolerate(iter(report.findings))
    node, move = _candidate(report, parent_ref, key, faction)
    search.locked -= {node.unit.ref, node.force.ref}
    reasons = list(_why_hidden(node))
    quest = Mending(wanted=_WAYS, relevant=lambda finding: finding.code != "over-limit")
    with search.allowance(search.steps):
        if taken := follow(search.root, (move,)):
            new = [f for f in taken.errors.values() if f.source[1] != "hidden"]
            against = [f.plain_message for f in new if f.code != "too-few"]
            reasons += against[:_NEEDS_NAMED]
            number = taken.tree.by_ref[taken.made].number if taken.made else 0
            search.kept = {taken.made}
            quest.keeps = lambda state: (
                taken.made in state.tree.by_ref and (state.tree.by_ref[taken.made].number >= number)
            )
            explore(taken, quest)
    return Unlock(node.name, tuple(reasons), tuple(map(propose, quest.best)))


def _candidate(report: Report, parent_ref: str, key: str, faction: str) -> tuple[Node, Move]:
    tree = report.tree
    parent = tree.by_ref.get(parent_ref) if parent_ref else tree.root
    offer: Offer | None = None
    if parent and faction:
        book = report.game.book(report.game.faction(faction).key)
        offer = find_detachment(tree.detachments_for(parent, book), key)
        move = Move("detachment", parent_ref, key, to=book.faction.key)
    elif parent and (offer := parent.menu.get(key)):
        step = stock.step_of(parent, offer)
        move = (
            Move("unit", parent_ref, key)
            if parent.role is FORCE
            else Move("option", parent_ref, key, step)
        )
    if parent is None or offer is None:
        raise InputError("That unit or option is not on offer here.")
    return tree.absent(parent, offer), move


def _why_hidden(node: Node) -> Iterator[str]:
    assert node.parent
    is_unit = node.parent.role is FORCE and node.kind != "detachment"
    if is_unit and not is_offered(node.parent, node.primary):
        yield f"Needs a detachment with a {node.offer.book.trait_name(node.primary)} slot."
    if not fields.is_hidden(node):
        return
    needs = list(dict.fromkeys(filter(None, map(_need, levers.to_show(node)))))
    if needs[1:]:
        yield hidden_reason(node)
    if needs:
        lead_in = "What would change that:" if needs[1:] else "Needs"
        yield f"{lead_in} {listing(needs, 'or', _NEEDS_NAMED)}."
    else:
        yield "The data hides it from every list."


def _where(lever: levers.Lever) -> str:
    scope = resolve(lever.owner, lever.test.scope)
    if scope and scope.role in (GROUP, ABSENT):
        scope = scope.parent
    if scope is None or scope.role is ROSTER:
        return "in the list"
    return f"in {scope.title}" if scope.role is FORCE else f"on {wording.placed(scope)}"


def _need(lever: levers.Lever) -> str:
    """What to have instead, as a phrase to follow "Needs"."""
    test, owner = lever
    book, change = owner.offer.book, lever.change
    names = Names(owner.tree.game, book.faction.key)
    if not isinstance(test, Condition):
        return ""
    name = names.of(test.of) or {"model": "models", "unit": "units"}.get(test.of, "")
    if test.type.endswith("nstanceOf"):
        now = is_instance(owner, test.scope, test.of)
        if test.scope == "primary-catalogue":
            return (
                f"another faction than {book.faction.name}"
                if now
                else f"the faction {name or 'that it was written for'}"
            )
        what = "detachment" if test.of in book.detachment_index else "unit"
        kind = f"with the trait {name}" if test.of in book.traits else f"that is {name}"
        if now:
            kind = kind.replace("with", "without", 1).replace("that is", "other than", 1)
        return f"a {what} {kind}" if name else "something that the data does not have"
    if not change or test.where:
        return f"a change to whether {names.sentences.condition(test)}"
    wanted = measure(test, owner, owner) + change
    side = "at least" if change > 0 else "at most"
    if test.field.startswith(LIMIT_FIELD) and not test.percent:
        return f"a limit of {side} {pretty(wanted)} points"
    if not name and test.of not in ("", "any"):
        return "something that the data does not have"
    name = name or "choices"
    if test.percent or test.field not in ("selections", "forces"):
        amount = (
            f"{pretty(wanted)}%" if test.percent else wording.cost(owner.tree, test.field, wanted)
        )
        return f"{side} {amount} of {name} {_where(lever)}"
    if wanted > 1 or (wanted and change < 0):
        times = "" if name in ("models", "units", "choices") else "× "
        return f"{side} {pretty(wanted)} {times}{name} {_where(lever)}"
    return f"{'' if wanted else 'no '}{name} {_where(lever)}"
