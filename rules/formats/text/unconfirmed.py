"""What a text leaves for its player to confirm: guessed names, and prices that differ."""

from collections.abc import Iterator

from rules.army.model import Unconfirmed
from rules.evaluation.nodes import Node
from rules.formats.text.ledger import Ledger
from rules.formats.text.review import GUESSED
from rules.numbers import Number


def guesses(ledger: Ledger) -> Iterator[Unconfirmed]:
    present, ref = ledger.draft.tree.by_ref, ""
    for said, line in ledger.lines.items():
        node = ledger.nodes.get(said)
        # An option that made no pick of its own belongs to the unit above it.
        if node and node.unit.ref in present:
            ref = node.unit.ref
        elif line.kind != "option":
            ref = ""
        if line.status == GUESSED and line.match:
            message = f"“{said.name}” was guessed to mean {line.match.name}."
            yield Unconfirmed(code="name-guessed", message=message, ref=ref)


def priced(ledger: Ledger) -> Iterator[tuple[Node, int, Number]]:
    """Each unit that the text gives a price for, the number of copies it is for, and the price."""
    for said, node in ledger.nodes.items():
        if said.points is not None and node.known and node.unit is node and not node.forces:
            yield node, ledger.copies.get(said, 1), said.points


def other_prices(ledger: Ledger) -> Iterator[Unconfirmed]:
    for node, copies, stated in priced(ledger):
        if node.points * copies != stated:
            yield Unconfirmed(code="price-differs", ref=node.ref, points=stated, copies=copies)
