"""Stat lines and rules, with their modifiers applied."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.catalogue.data import Info, Stat
from rules.catalogue.effects import Effect
from rules.catalogue.offers import Offer
from rules.tree import fields
from rules.tree.arithmetic import rewrite
from rules.tree.conditions import times
from rules.tree.nodes import ABSENT, DETACHMENT, PICK, Node
from rules.tree.tree import Tree


class Reading(NamedTuple):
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
    """A node's profiles and rules, hidden ones included, and then `extra`."""
    if extra or not node.ref:
        return list(map(_reading, _held(node, extra)))
    known = node.tree.readings
    if node not in known:
        known[node] = list(map(_reading, _held(node)))
    return known[node]


def readings_of(node: Node, wanted: Callable[[Info], bool]) -> list[Reading]:
    """Only those whose profile is wanted as it is written, which saves reading the rest."""
    return [_reading(held) for held in _held(node) if wanted(held.parts[0])]


def stat_names(node: Node) -> Iterator[str]:
    """The columns of its stat lines, which no modifier changes."""
    return (stat.name for held in _held(node) for stat in held.parts[0].stats)


def abilities(unit: Node) -> list[tuple[str, str]]:
    """The name and text of each profile of a unit or its options that is one text."""
    known = unit.tree.abilities
    if unit not in known:
        held = (held for node in (unit, *unit.descendants()) for held in _held(node))
        found = map(_reading, (one for one in held if len(one.parts[0].stats) == 1))
        known[unit] = [(line.name, line.stats[0].value) for line in found if not line.hidden]
    return known[unit]


_FIXED: WeakKeyDictionary[Offer, list[tuple[Info, ...]] | None] = WeakKeyDictionary()


class _Held(NamedTuple):
    """A profile or a rule, on the pick or detachment that has it."""

    node: Node
    # The profile or rule, and then the link to it.
    parts: tuple[Info, ...]
    hidden: bool


def _held(node: Node, extra: Iterable[Info] = ()) -> Iterable[_Held]:
    """Most picks hold the same in any list, which is then kept with their offer."""
    offer = node.offer
    is_plain = not extra and node.role is PICK and node.traits is offer.traits
    if not is_plain or "add-info" in offer.effects or "add-info" in node.tree.broadcast_fields:
        return _gathered(node, extra)
    if offer not in _FIXED:
        items = [*(item for part in offer.parts for item in part.info), *_of_traits(node)]
        targets = (offer.book.info(i.target) if i.kind == "link" else i for i in items)
        varies = offer.menu.groups_with_info or any(t and t.kind == "group" for t in targets)
        _FIXED[offer] = None if varies else [held.parts for held in _gathered(node, ())]
    fixed = _FIXED[offer]
    return _gathered(node, ()) if fixed is None else [_Held(node, parts, False) for parts in fixed]


def _of_traits(node: Node) -> Iterator[Info]:
    traits = node.offer.book.traits
    return (item for trait in node.traits if trait in traits for item in traits[trait].info)


def _gathered(node: Node, extra: Iterable[Info]) -> Iterator[_Held]:
    book = node.offer.book
    items = [item for part in node.offer.parts for item in part.info]
    if node.role in (PICK, ABSENT):
        items += _of_traits(node)
    for effect, owner in fields.effects_on(node, "add-info"):
        if times(effect, owner) and (added := book.info(effect.modifier.value)):
            items.append(added)
    yield from _opened(node, (*items, *extra), (), False)
    for group in node.menu.groups_with_info if node.role is not DETACHMENT else ():
        own = (item for part in group.parts for item in part.info)
        opened = _opened(node, own, (), fields.is_hidden(node.group(group)))
        yield from (held for held in opened if held.parts[0].kind == "profile")


def _opened(
    node: Node, items: Iterable[Info], within: tuple[Info, ...], hidden: bool
) -> Iterator[_Held]:
    for item in items:
        target = node.offer.book.info(item.target) if item.kind == "link" else item
        if target is None or any(target is outer for outer in within):
            continue
        held = _Held(node, (target,) if target is item else (target, item), hidden)
        if target.kind == "group":
            inner = (*target.info, *(() if target is item else item.info))
            yield from _opened(node, inner, (*within, target), _is_hidden(held, _effects(held)))
        else:
            yield held


# The effects on one profile or rule by field, each with the node whose conditions decide.
_Effects = dict[str, list[tuple[Effect, Node]]]


def _reading(held: _Held) -> Reading:
    info, effects = held.parts[0], _effects(held, _reaching(held))
    if not effects:
        hidden = held.hidden or any(part.hidden for part in held.parts)
        return Reading(
            info.kind,
            info.name,
            info.text,
            info.type_id,
            info.type_name,
            info.stats,
            info.publication,
            info.page,
            hidden,
        )
    name, note = _text(effects, "name", info.name), _text(effects, "annotation", "")
    return Reading(
        kind=info.kind,
        name=f"{name} ({note})" if note else name,
        text=_text(effects, "description", info.text),
        type_id=info.type_id,
        type_name=info.type_name,
        stats=tuple(
            Stat(name=s.name, type_id=s.type_id, value=_text(effects, s.field, s.value))
            for s in info.stats
        ),
        publication=info.publication,
        page=_text(effects, "page", info.page),
        hidden=_is_hidden(held, effects),
    )


def _effects(held: _Held, others: Iterable[tuple[Effect, Node]] = ()) -> _Effects:
    found: _Effects = {}
    if held.parts[0].modifiers or held.parts[-1].modifiers:
        own, _ = held.node.offer.book.info_effects(held.parts)
        found = {field: [(each, held.node) for each in effects] for field, effects in own.items()}
    for effect, owner in others:
        found.setdefault(effect.field, []).append((effect, owner))
    return found


def _text(effects: _Effects, field: str, value: str) -> str:
    for effect, owner in sorted(effects.get(field, ()), key=lambda pair: pair[0].step):
        if repeats := times(effect, owner):
            value = rewrite(effect, value, repeats)
    return value


def _is_hidden(held: _Held, effects: _Effects) -> bool:
    written = any(part.hidden for part in held.parts)
    return held.hidden or _text(effects, "hidden", str(written)).lower() == "true"


def _reaching(held: _Held) -> Iterator[tuple[Effect, Node]]:
    """The effects of picks, and of other profiles, that get to this profile."""
    node, info = held.node, held.parts[0]
    if info.kind != "profile":
        return
    from_profiles = _profile_broadcasts(node.tree)
    for scope in (node, *node.ancestors()):
        if not (scope.broadcasts or scope in from_profiles):
            continue
        from_picks = (pair for pairs in (scope.broadcasts or {}).values() for pair in pairs)
        for effect, owner in (*from_picks, *from_profiles.get(scope, ())):
            reach = effect.reach
            aimed = reach and reach.profiles in ("", info.type_name, info.type_id)
            if reach and aimed and fields.reaches(reach, scope, node):
                yield effect, owner


def _profile_broadcasts(tree: Tree) -> dict[Node, list[tuple[Effect, Node]]]:
    if tree.profile_broadcasts is None:
        found: dict[Node, list[tuple[Effect, Node]]] = {}
        nodes = (*tree.detachments, *tree.picks)
        for held in (held for node in nodes for held in _held(node)):
            if not (held.parts[0].modifiers or held.parts[-1].modifiers):
                continue
            _, remote = held.node.offer.book.info_effects(held.parts)
            if remote and not _is_hidden(held, _effects(held)):
                starts = (pair for e in remote for pair in fields.starts(e, held.node))
                for scope, effect in starts:
                    found.setdefault(scope, []).append((effect, held.node))
        tree.profile_broadcasts = found
    return tree.profile_broadcasts
