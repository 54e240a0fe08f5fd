"""The entry point: a list and its game in, a report out."""

from collections.abc import Iterator, Sequence

from rules import validators
from rules.army.model import Army
from rules.catalogue.army_rules import CapRule
from rules.catalogue.game import Game
from rules.evaluation.missing_files import naming_missing_files
from rules.evaluation.missing_limit import asking_for_a_limit
from rules.evaluation.stated_prices import price_differences
from rules.evaluation.unconfirmed import unconfirmed_problems
from rules.numbers import Number, pretty, tidy
from rules.tree import wording
from rules.tree.checks import Checks
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.tree import Tree
from rules.tree.unknown import gone_factions
from rules.validators.overruled import standing
from rules.words import listing


def evaluate(army: Army, game: Game, more_rules: Sequence[CapRule] = ()) -> Report:
    """`more_rules` hold beside the game's, as an event's do."""
    tree = Tree(army, game)
    report = Report(tree)
    report.costs = _totals(tree)
    report.findings += gone_factions(tree)
    report.findings += _over_limit(report)
    report.findings += validators.check(report, more_rules)
    from_data = standing(report, Checks(tree).run())
    report.findings += asking_for_a_limit(tree, from_data)
    report.findings = naming_missing_files(tree, report.findings)
    report.findings += _cost_loop(tree)
    report.findings += price_differences(tree)
    report.findings += unconfirmed_problems(tree)
    report.findings += _own_lines(tree)
    return report


def _totals(tree: Tree) -> dict[str, Number]:
    nodes = (*tree.detachments, *tree.picks)
    priced = {cost_type for node in nodes for cost_type in node.offer.cost_types}
    priced |= tree.broadcast_fields
    if tree.army.own_lines:
        priced.add(tree.points_type)
    while True:
        loops = len(tree.prices.looping)
        totals = {
            cost_type: tidy(tree.prices.total(tree.root, cost_type)) if cost_type in priced else 0
            for cost_type in tree.cost_types
        }
        # A loop found half-way resets prices that were already added in.
        if len(tree.prices.looping) == loops:
            return totals
        tree.prices.forget()


def _over_limit(report: Report) -> Iterator[Problem]:
    for cost_type, limit in report.army.limits.items():
        total = report.costs.get(cost_type, 0)
        if total > limit:
            spent, excess = (
                wording.cost(report.tree, cost_type, v) for v in (total, total - limit)
            )
            yield Problem(
                "over-limit",
                f"The list costs {spent}, {pretty(total - limit)} over the {pretty(limit)} limit. "
                f"Cut {excess}, or raise the limit.",
                source=("costLimits", cost_type),
                gap=total - limit,
            )


def _own_lines(tree: Tree) -> Iterator[Problem]:
    for line in tree.army.own_lines:
        price = wording.cost(tree, tree.points_type, line.points)
        message = f"House rule: “{line.name}” counts as {price}, at the player's own price."
        yield Problem("own-price", message, severity="warning")


def _cost_loop(tree: Tree) -> Iterator[Problem]:
    looping = {offer for offer, _ in tree.prices.looping}
    nodes = tuple(node for node in (*tree.detachments, *tree.picks) if node.offer in looping)
    if nodes:
        names = listing(dict.fromkeys(node.name for node in nodes))
        yield Problem(
            "cost-loop",
            f"In the data, the price of {names} depends on itself, so its base cost is used. "
            "Ask the data's keeper to repair it.",
            nodes,
        )
