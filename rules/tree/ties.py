"""Which picks are tied to which: leaders to their units, and the data's other associations."""

from collections.abc import Iterable, Mapping

from rules.army.model import CARRIED_BY, JOINS, Relation
from rules.tree.nodes import Node


class Ties:
    def __init__(self, relations: Iterable[Relation], nodes: Mapping[str, Node]) -> None:
        self._nodes = nodes
        # By ref, in both directions, as an edit can take either end out of `nodes`.
        self._partners: dict[str, list[str]] = {}
        self._joined: dict[str, list[str]] = {}
        # Each unit that joins another, and that other.
        self.joins: list[tuple[Node, Node]] = []
        for relation in relations:
            source, target = nodes.get(relation.source), nodes.get(relation.target)
            if source is None or target is None or relation.kind == CARRIED_BY:
                continue
            joins = is_join(source, relation.kind)
            if joins:
                self.joins.append((source, target))
            for index in (self._partners, self._joined) if joins else (self._partners,):
                index.setdefault(source.ref, []).append(target.ref)
                index.setdefault(target.ref, []).append(source.ref)

    def _present(self, refs: Iterable[str]) -> list[Node]:
        return [self._nodes[ref] for ref in dict.fromkeys(refs) if ref in self._nodes]

    def partners(self, node: Node) -> list[Node]:
        """What it is tied to, and what is tied to it."""
        return self._present(self._partners.get(node.ref, ()))

    def attached_unit(self, node: Node) -> list[Node]:
        """The node itself, and then all that form one unit with it."""
        found, seen = [node], {node}
        for member in found:
            others = [n for n in self._present(self._joined.get(member.ref, ())) if n not in seen]
            found += others
            seen.update(others)
        return found


def is_join(source: Node, kind: str) -> bool:
    """A list can also name a join by the id of the association that allows it."""
    associations = getattr(source.offer, "associations", ())
    return kind == JOINS or any(a.joins and a.id == kind for a in associations)
