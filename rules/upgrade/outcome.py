"""An upgrade in full: the new list, and an account of all that differs."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.army.model import Army, Part
from rules.catalogue.game import Game
from rules.editing.carrying import carry_over
from rules.editing.replacing import replace_faction, with_parts
from rules.editing.suggesting import faction_for, gaps, replacement_for
from rules.evaluation.evaluator import evaluate
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.tree import Tree
from rules.upgrade.problems import follow_waivers, successors


class Fate(NamedTuple):
    """One detachment or pick, in the old release and in the new."""

    old: Node
    new: Node

    @property
    def kind(self) -> Literal["kept", "renamed", "removed", "found", "unknown"]:
        """What is "found" or "unknown" was not in the old release."""
        if not self.old.known:
            return "found" if self.new.known else "unknown"
        if not self.new.known:
            return "removed"
        return "kept" if self.old.offer.name == self.new.offer.name else "renamed"


@dataclass(frozen=True)
class Upgrade:
    before: Report
    after: Report
    # One for every detachment and pick, in list order.
    fates: list[Fate]
    new_problems: list[Problem]
    solved_problems: list[Problem]
    # Those that are still there and read otherwise, as they are now.
    changed_problems: list[Problem]

    @property
    def army(self) -> Army:
        return self.after.army


def upgrade(before: Report, game: Game) -> Upgrade:
    army = _with_suggestions(carry_over(before.army, game, before.tree), game, before.tree)
    after = evaluate(army, game)
    if army.waivers:
        after = evaluate(follow_waivers(after, before), game)
    pairs = successors(before, after)
    lasting = set(pairs.values())
    return Upgrade(
        before,
        after,
        fates=[Fate(node, after.tree.by_ref[ref]) for ref, node in before.tree.by_ref.items()],
        new_problems=[problem for problem in after.problems if problem not in lasting],
        solved_problems=[problem for problem in before.problems if problem not in pairs],
        changed_problems=[new for old, new in pairs.items() if new.message != old.message],
    )


def _with_suggestions(army: Army, game: Game, before: Tree) -> Army:
    """Stores what to suggest for all that has gone, since later the old data is not at hand."""
    tree, factions = Tree(army, game), dict(army.gone_factions)
    # The units of a faction that has gone get suggestions from the one that is suggested for it.
    settled = army
    for key, gone in army.gone_factions.items():
        if head := faction_for(tree, key, before.game):
            factions[key] = replace(gone, instead=head.key)
            settled = replace_faction(settled, game, key, head.key)
    found = {
        node.ref: replacement_for(node, before.by_ref[node.ref])
        for node in gaps(Tree(settled, game) if factions else tree)
        if before.by_ref[node.ref].known and not tree.by_ref[node.ref].known
    }

    def marked(part: Part) -> Part:
        return replace(part, instead=found[part.ref]) if part.ref in found else part

    return replace(with_parts(army, marked), gone_factions=factions)
