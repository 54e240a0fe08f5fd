"""Edits that rearrange or annotate a list, and need no game data. Each returns a new list."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.army.model import MAX_LIMIT, Army, ArmyDetachment, Caption, Part, Pick, Relation, walk
from rules.editing.confirming import settle_edited
from rules.editing.picking import Added
from rules.editing.working_tree import check_room
from rules.errors import InputError
from rules.numbers import Number, pretty

Holder = TypeVar("Holder", Army, ArmyDetachment, Pick)


def find(army: Army, ref: str) -> Part:
    for part in walk(army):
        if part.ref == ref:
            return part
    raise InputError("That unit or detachment is no longer in the list.")


def _with_siblings(holder: Holder, ref: str, change: Callable[[list[Any], int], None]) -> Holder:
    """A copy in which `change` has had its way with the siblings of `ref`, given its index."""
    for field in ("picks", "detachments"):
        parts = list(getattr(holder, field, ()))
        for index, part in enumerate(parts):
            if part.ref == ref:
                change(parts, index)
            elif (changed := _with_siblings(part, ref, change)) is not part:
                parts[index] = changed
            else:
                continue
            return replace(holder, **{field: tuple(parts)})
    return holder


def _update(army: Army, ref: str, **fields: Any) -> Army:
    updated = replace(find(army, ref), **fields)
    return _with_siblings(army, ref, lambda parts, index: parts.__setitem__(index, updated))


def _detachment(army: Army, ref: str) -> ArmyDetachment:
    part = find(army, ref)
    if not isinstance(part, ArmyDetachment):
        raise InputError(f"{part.name} is not a detachment.")
    return part


def with_relations(army: Army, relations: Iterable[Relation]) -> Army:
    """Relations are kept in one order, so that equal lists compare equal."""
    ordered = sorted(set(relations), key=lambda r: (r.source, r.kind, r.target))
    return replace(army, relations=tuple(ordered))


def remove(army: Army, ref: str) -> Army:
    part = find(army, ref)
    gone = {ref, *(inner.ref for inner in walk(part))}
    army = settle_edited(army, _with_siblings(army, ref, list.__delitem__))
    return with_relations(army, (r for r in army.relations if not {r.source, r.target} & gone))


def duplicate(army: Army, ref: str) -> Added:
    """A copy rides in what the original rides in. What rides in the original stays there."""
    original = find(army, ref)
    taken = {part.ref for part in walk(army)}
    check_room(len(taken) + 1 + sum(1 for _ in walk(original)))
    units = {
        pick.ref for part in walk(army) if isinstance(part, ArmyDetachment) for pick in part.picks
    }
    serials = count(army.serial)
    renamed: dict[str, str] = {}

    def copy(part: Any) -> Any:
        prefix = "d" if isinstance(part, ArmyDetachment) else "u" if part.ref in units else "o"
        renamed[part.ref] = next(r for n in serials if (r := f"{prefix}{n}") not in taken)
        inner = {
            f: tuple(map(copy, getattr(part, f)))
            for f in ("picks", "detachments")
            if hasattr(part, f)
        }
        return replace(part, ref=renamed[part.ref], **inner)

    twin = copy(original)
    army = _with_siblings(army, ref, lambda parts, index: parts.insert(index + 1, twin))
    copied = [
        Relation(kind=r.kind, source=renamed[r.source], target=renamed.get(r.target, r.target))
        for r in army.relations
        if r.source in renamed
    ]
    army = with_relations(replace(army, serial=next(serials)), [*army.relations, *copied])
    return Added(army, twin.ref)


def insert(army: Army, detachment_ref: str, unit: Pick) -> Added:
    """Add a unit with its options just as they are, under new refs."""
    taken, serials = {part.ref for part in walk(army)}, count(army.serial)
    check_room(len(taken) + 1 + sum(1 for _ in walk(unit)))

    def copy(pick: Pick, prefix: str) -> Pick:
        ref = next(r for n in serials if (r := f"{prefix}{n}") not in taken)
        return replace(pick, ref=ref, picks=tuple(copy(option, "o") for option in pick.picks))

    twin = copy(unit, "u")
    army = _update(army, detachment_ref, picks=(*_detachment(army, detachment_ref).picks, twin))
    return Added(replace(army, serial=next(serials)), twin.ref)


def lock(army: Army, ref: str, locked: bool) -> Army:
    """Keep the planner from changing a unit or a detachment, or let it again."""
    here = {part.ref for part in walk(army)} - {find(army, ref).ref}
    refs = [
        *(other for other in army.battle_plan.locked if other in here),
        *([ref] if locked else []),
    ]
    return replace(army, battle_plan=replace(army.battle_plan, locked=tuple(refs)))


def move(army: Army, ref: str, past: str) -> Army:
    """Move a unit or detachment to the other side of one of its siblings."""

    def change(parts: list[Part], index: int) -> None:
        refs = [part.ref for part in parts]
        if past not in refs:
            raise InputError(f"{parts[index].name} cannot move there: its neighbour has gone.")
        parts.insert(refs.index(past), parts.pop(index))

    find(army, ref)
    return _with_siblings(army, ref, change)


def transfer(army: Army, ref: str, detachment_ref: str) -> Army:
    """Move a unit to the end of another detachment."""
    unit = find(army, ref)
    if not any(isinstance(part, ArmyDetachment) and unit in part.picks for part in walk(army)):
        raise InputError(f"{unit.name} is not a unit, so it cannot change detachment.")
    army = _with_siblings(army, ref, list.__delitem__)
    return _update(army, detachment_ref, picks=(*_detachment(army, detachment_ref).picks, unit))


def rename(army: Army, ref: str, label: str) -> Army:
    """An empty ref stands for the list itself."""
    return _update(army, ref, label=label) if ref else replace(army, name=label)


def annotate(army: Army, ref: str, notes: str) -> Army:
    return _update(army, ref, notes=notes) if ref else replace(army, notes=notes)


def caption_slot(army: Army, ref: str, trait: str, caption: Caption) -> Army:
    return _update(army, ref, captions=_detachment(army, ref).captions | {trait: caption})


def set_trait(army: Army, ref: str, trait: str) -> Army:
    return _update(army, _detachment(army, ref).ref, trait=trait)


def relate(army: Army, kind: str, source: str, target: str) -> Army:
    """Tie `source` to `target` in place of what it was tied to. An empty target unties it."""
    for ref in filter(None, (source, target)):
        find(army, ref)
    kept = [r for r in army.relations if (r.kind, r.source) != (kind, source)]
    added = [Relation(kind=kind, source=source, target=target)] if target else []
    return with_relations(army, kept + added)


def set_limit(army: Army, cost_type: str, limit: Number | None) -> Army:
    if limit is not None and not 0 <= limit <= MAX_LIMIT:
        raise InputError(f"A limit must be from 0 to {pretty(MAX_LIMIT)}, not {pretty(limit)}.")
    limits = {key: value for key, value in army.limits.items() if key != cost_type}
    return replace(army, limits=limits if limit is None else limits | {cost_type: limit})


def set_trigger(army: Army, name: str, chances: Iterable[Fraction]) -> Army:
    """Set a trigger's chance in each turn. The last one holds for the turns after."""
    by_turn = tuple(chances)
    if not all(0 <= chance <= 1 for chance in by_turn):
        raise InputError(f"The chance of {name} must be from 0 to 1.")
    triggers = {key: value for key, value in army.triggers.items() if key != name}
    if any(by_turn):
        triggers[name] = tuple(map(str, by_turn))
    return replace(army, triggers=triggers)
