"""What a list must have for the data to show what it hides, or allow more, in words."""

from collections.abc import Iterable
from itertools import chain, product
from typing import Any, NamedTuple

from rules.catalogue.effects import Effect
from rules.catalogue.logic import LIMIT_FIELD, Condition, Query, Repeat
from rules.numbers import pretty
from rules.planner.condition_moves import ConditionChange
from rules.tree import fields, wording
from rules.tree.bounds import Bound
from rules.tree.conditions import COMPARE, holds, measure, times
from rules.tree.nodes import ABSENT, DETACHMENT, GROUP, ROSTER, Node
from rules.tree.scopes import is_instance, resolve
from rules.upgrade.changes.naming import Names
from rules.words import listing

_WAYS_KEPT = 24
_WAYS_NAMED = 4
_KINDS = {"model": "models", "unit": "units", "upgrade": "upgrades", "any": "choices"}


class Need(NamedTuple):
    text: str
    # True for what the unit or the faction is, rather than something to add or take out.
    fixed: bool = False


# Any one way will do, and each takes all of its needs. No way at all means never.
Ways = list[tuple[Need, ...]]
_MET: Ways = [()]


def to_be_shown(node: Node) -> str:
    """One sentence. What an edit can bring about comes before what it cannot."""
    assert node.parent
    ways = _all(map(_showing, (*map(node.parent.group, node.offer.groups), node)))
    if within_reach := _within_reach(ways):
        return f"Needs {_phrase(within_reach, ' and ')}."
    if ways:
        fixed = _any([tuple(need for need in way if need.fixed)] for way in ways)
        return f"Only for {_phrase(fixed, ', and at the same time for ')}."
    return "The data hides it here, whatever the list has."


def to_be_raised(found: Bound) -> str:
    """A sentence on what else a maximum depends on, or "" if on nothing that an edit changes."""
    choices = []
    for effect, owner in fields.effects_on(found.node, found.limit.id):
        applies, number = bool(times(effect, owner)), effect.number or 0
        if effect.type == "set":
            helps = applies or number < 0 or number > found.allowed
        else:
            helps = applies != ((effect.type == "increment") == (number > 0))
        if helps and effect.type in ("set", "increment", "decrement"):
            choices.append(_switching(effect, owner, not applies))
    ways = _within_reach(_any(choices))
    return f"That changes with {_phrase(ways, ' and ')}." if ways else ""


def _within_reach(ways: Ways) -> Ways:
    return [way for way in ways if not any(need.fixed for need in way)]


def _phrase(ways: Ways, joint: str) -> str:
    shared = [need.text for need in ways[0] if all(need in way for way in ways)]
    if ways[1:]:
        rests = [[need.text for need in way if need.text not in shared] for way in ways]
        texts = [" together with ".join(rest) for rest in rests]
        shared.append(("either " if shared else "") + listing(texts, "or", _WAYS_NAMED))
    return joint.join(shared)


def _any(choices: Iterable[Ways]) -> Ways:
    """The simplest first, without those that only add to another."""
    kept: Ways = []
    for way in sorted(chain(*choices), key=lambda way: (sum(n.fixed for n in way), len(way))):
        if len(kept) < _WAYS_KEPT and not any(set(other) <= set(way) for other in kept):
            kept.append(way)
    return kept


def _all(parts: Iterable[Ways]) -> Ways:
    ways = _MET
    for part in parts:
        ways = _any([tuple(dict.fromkeys(one + other))] for one, other in product(ways, part))
    return ways


def _showing(part: Node) -> Ways:
    """The last effect that applies decides, and with none it is as the data wrote it."""
    ways = [] if part.offer.hidden else _MET
    for effect, owner in fields.effects_on(part, "hidden"):
        if effect.modifier.value.lower() == "true":
            ways = _all([ways, _switching(effect, owner, False)])
        else:
            ways = _any([ways, _switching(effect, owner, True)])
    return ways


def _switching(effect: Effect, owner: Node, on: bool) -> Ways:
    tests = list(effect.conditions)
    if effect.repeats:
        tests.append(Condition(type="or", conditions=tuple(map(_once, effect.repeats))))
    return _making(Condition(type="and", conditions=tuple(tests)), owner, on)


def _once(repeat: Repeat | Condition) -> Condition:
    """Holds when the repeat applies its modifier at all."""
    query: dict[str, Any] = {name: getattr(repeat, name) for name in Query.__struct_fields__}
    if repeat.round_up:
        query["value"] = 0
        return Condition(type="greaterThan", of=repeat.of or "any", **query)
    return Condition(type="atLeast", of=repeat.of or "any", **query)


def _making(test: Condition, owner: Node, wanted: bool) -> Ways:
    if holds(test, owner, owner) == wanted:
        return _MET
    if test.type in ("and", "or", "not"):
        inner = wanted != (test.type == "not")
        members = (_making(member, owner, inner) for member in test.conditions)
        return _all(members) if inner != (test.type == "or") else _any(members)
    names = Names(owner.tree.game, owner.faction)
    need: Need | None = None
    if test.conditions or test.where:
        need = Need(f"a change to whether {names.sentences.condition(test)}")
    elif test.type.endswith("nstanceOf"):
        need = _identity(test, owner, names.of(test.of) or _KINDS.get(test.of, ""))
    elif test.type in COMPARE:
        need = _amount(test, owner, names)
    return [(need,)] if need else []


def _identity(test: Condition, owner: Node, name: str) -> Need | None:
    book, now = owner.offer.book, is_instance(owner, test.scope, test.of)
    found = resolve(owner, test.scope)
    if test.scope == "primary-catalogue":
        other = f"the faction {name}" if name else "another faction"
        return Need(f"factions other than {book.faction.name}" if now else other, fixed=True)
    if not name:
        return None
    if not now and (wanted := wording.plain_words(owner.tree, name).needs):
        return Need(wanted)
    if found and test.of in book.traits and _may_change(found, test.of):
        return Need(f"{found.title} {'without' if now else 'with'} the trait {name}")
    if test.of in book.traits:
        return Need(f"units {'without' if now else 'with'} the trait {name}", fixed=True)
    if test.of in book.detachment_index:
        return Need(f"{'detachments other than' if now else 'the detachment'} {name}", fixed=True)
    if now:
        return Need(f"units other than {name}", fixed=True)
    has_namesake = any(above.name == name for above in owner.ancestors())
    return Need(f"another kind of {name}" if has_namesake else name, fixed=True)


def _may_change(node: Node, trait: str) -> bool:
    if node.role is DETACHMENT:
        return trait in node.offer.book.faction.detachment_traits
    return any(effect.modifier.value == trait for effect, _ in fields.trait_effects(node))


def _amount(test: Condition, owner: Node, names: Names) -> Need | None:
    if not (change := ConditionChange(test, owner).change):
        return None
    wanted = measure(test, owner, owner) + change
    side = "at least" if change > 0 else "at most"
    cost_type = test.field.removeprefix(LIMIT_FIELD)
    if cost_type != test.field and not test.percent:
        return Need(f"a limit of {side} {wording.cost(owner.tree, cost_type, wanted)}")
    if (scope := resolve(owner, test.scope)) is None:
        # It counts inside something that this is no part of.
        holder = names.of(test.scope) or _KINDS.get(test.scope)
        return Need(holder, fixed=True) if holder else None
    is_count, where = test.field in ("selections", "forces"), _where(scope)
    name = _KINDS.get(test.of) or names.of(test.of)
    if not name and (test.of or is_count):
        return None
    if test.percent or not is_count:
        amount = (
            f"{pretty(wanted)}%" if test.percent else wording.cost(owner.tree, cost_type, wanted)
        )
        of = "" if test.of in ("", "any") else f" of {name}"
        return Need(f"{side} {amount}{of} {where}")
    if wanted > 1 or (wanted and (change < 0 or test.of in _KINDS)):
        if test.of in _KINDS:
            return Need(f"{side} {pretty(wanted)} {name[:-1] if wanted == 1 else name} {where}")
        return Need(f"{side} {pretty(wanted)} × {name} {where}")
    if not wanted and (said := wording.plain_words(owner.tree, name).room):
        return Need(said)
    return Need(f"{'' if wanted else 'no '}{name} {where}")


def _where(scope: Node) -> str:
    if scope.role in (GROUP, ABSENT) and scope.parent:
        scope = scope.parent
    if scope.role is ROSTER or scope.parent is None:
        return "in the list"
    return f"in {scope.title}" if scope.role is DETACHMENT else f"on {wording.placed(scope)}"
