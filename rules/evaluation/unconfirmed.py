"""The warnings for what reading a file or a text left open."""

from collections.abc import Iterable, Iterator

from rules.army.model import Unconfirmed
from rules.numbers import pretty
from rules.tree.problems import Problem
from rules.tree.tree import Tree


def unconfirmed_problems(tree: Tree) -> Iterator[Problem]:
    for note in tree.army.unconfirmed:
        node, message = tree.by_ref.get(note.ref), note.message
        if note.ref and node is None:
            continue
        if node and note.points is not None:
            # Worked out afresh, as another release may agree with the text.
            points = node.points * note.copies
            if points == note.points or not node.known:
                continue
            message = (
                f"{node.title} costs {pretty(points)} in the data "
                f"and {pretty(note.points)} in the text."
            )
        nodes = (node,) if node else ()
        yield Problem(note.code, message, nodes, "warning", rule="unconfirmed", cause=note)


def as_notes(warnings: Iterable[Problem]) -> Iterator[Unconfirmed]:
    """A reader's warnings, in the form in which a list keeps them."""
    for warning in warnings:
        ref = next(iter(warning.refs), "")
        yield Unconfirmed(code=warning.code, message=warning.message, ref=ref)


def can_confirm(problem: Problem) -> bool:
    return isinstance(problem.cause, Unconfirmed) or problem.code == "price-differs"
