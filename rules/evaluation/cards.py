"""Stat lines and rules, with their modifiers applied."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.catalogue.data import Info, Stat
from rules.catalogue.effects import Effect, compile_effects
from rules.evaluation import fields
from rules.evaluation.arithmetic import rewrite
from rules.evaluation.conditions import times
from rules.evaluation.nodes import Node


@dataclass(frozen=True, slots=True)
class Reading:
    """A profile, which has `stats`, or a rule, which has `text`."""

    kind: str
    name: str
    text: str = ""
    type_id: str = ""
    type_name: str = ""
    stats: tuple[Stat, ...] = ()
    publication: str = ""
    page: str = ""
    hidden: bool = False


def readings(node: Node, extra: Iterable[Info] = ()) -> list[Reading]:
    """A node's own profiles and rules, hidden ones included, and then `extra`."""
    own = (item for part in node.offer.parts for item in part.info)
    return list(_read(node, (*own, *extra), (), False))


def _read(
    node: Node, items: Iterable[Info], within: tuple[Info, ...], hidden: bool
) -> Iterator[Reading]:
    for item in items:
        target = node.offer.book.info(item.target) if item.kind == "link" else item
        if target is None or any(target is outer for outer in within):
            continue
        parts = (target,) if target is item else (target, item)
        fields_of = _Fields(node, parts)
        is_hidden = (
            hidden or fields_of.get("hidden", str(any(p.hidden for p in parts))).lower() == "true"
        )
        if target.kind == "group":
            yield from _read(node, target.info, (*within, target), is_hidden)
            continue
        name, note = fields_of.get("name", target.name), fields_of.get("annotation", "")
        yield Reading(
            kind=target.kind,
            name=f"{name} ({note})" if note else name,
            text=fields_of.get("description", target.text),
            type_id=target.type_id,
            type_name=target.type_name,
            stats=tuple(
                Stat(name=s.name, type_id=s.type_id, value=fields_of.get(s.field, s.value))
                for s in target.stats
            ),
            publication=target.publication,
            page=fields_of.get("page", target.page),
            hidden=is_hidden,
        )


class _Fields:
    """Applies the modifiers of one profile or rule, and those that reach it from other nodes."""

    def __init__(self, node: Node, parts: tuple[Info, ...]) -> None:
        self._node = node
        self._info = parts[0]
        self._own, _ = compile_effects(m for part in parts for m in part.modifiers)
        self._reached = self._info.kind == "profile" and any(
            scope.broadcasts for scope in (node, *node.ancestors())
        )

    def _aims_here(self, effect: Effect) -> bool:
        wanted = effect.reach.profiles if effect.reach else None
        return wanted in ("", self._info.type_name, self._info.type_id)

    def get(self, field: str, value: str) -> str:
        pairs = [(effect, self._node) for effect in self._own.get(field, ())]
        if self._reached:
            pairs += (p for p in fields.broadcasts_to(self._node, field) if self._aims_here(p[0]))
        for effect, owner in sorted(pairs, key=lambda pair: pair[0].step):
            if repeats := times(effect, owner):
                value = rewrite(effect, value, repeats)
        return value
