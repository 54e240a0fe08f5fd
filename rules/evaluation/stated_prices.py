"""Where the file that a list came from states other prices than the data."""

from collections.abc import Iterable, Iterator

from rules.army.model import Pick
from rules.numbers import Number, pretty
from rules.tree import wording
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.tree import Tree


def stated_surplus(tree: Tree, picks: Iterable[Node]) -> dict[str, Number]:
    """How much more than the data the file asks for these picks, by cost type."""
    surplus: dict[str, Number] = {}
    for node in picks:
        for kind, stated in node.part.stated_costs if isinstance(node.part, Pick) else ():
            if kind in tree.cost_types:
                surplus[kind] = surplus.get(kind, 0) + stated - tree.prices.own(node, kind)
    return {kind: amount for kind, amount in surplus.items() if amount}


def both_prices(tree: Tree, node: Node, surplus: dict[str, Number]) -> str:
    totals = {kind: tree.prices.total(node, kind) for kind in surplus}
    return ", and ".join(
        f"{wording.cost(tree, kind, total + surplus[kind])} at the file's prices and "
        f"{pretty(total)} at the data's"
        for kind, total in totals.items()
    )


def price_differences(tree: Tree) -> Iterator[Problem]:
    stated = [n for n in tree.picks if isinstance(n.part, Pick) and n.part.stated_costs]
    by_unit: dict[Node, list[Node]] = {}
    for node in stated:
        by_unit.setdefault(node.unit, []).append(node)
    sentences = {
        unit: f"{tree.distinct_title(unit)} costs {both_prices(tree, unit, surplus)}."
        for unit, picks in by_unit.items()
        if (surplus := stated_surplus(tree, picks))
    }
    if sentences:
        surplus = stated_surplus(tree, stated)
        whole = [f"The list comes to {both_prices(tree, tree.root, surplus)}."] if surplus else []
        opening = "The imported file has other prices than the data. The data's are used."
        # The builder shows a finding under its own unit, and the report joins them into one.
        yield Problem("price-differs", " ".join((opening, *whole)), (), "warning", rule="stated")
    for unit, sentence in sentences.items():
        yield Problem("price-differs", sentence, (unit,), "warning", rule="stated")
