"""What a change would replace. If another tab has changed that meanwhile, it is refused."""

from armybuilder.lists.models import Kind
from armybuilder.lists.store import Change, Saved
from rules.army.model import walk
from rules.editing import edits
from rules.editing.arranging import find
from rules.editing.working_tree import held, number_held
from rules.numbers import pretty
from rules.tree.bounds import local_range
from rules.tree.nodes import Node
from rules.tree.sizes import size


def overwrites(change: Change, saved: Saved) -> object:
    """None for a change that only adds, or takes a step. A text is quoted in the refusal."""
    army = saved.army
    if change.kind in (Kind.UNDO, Kind.REDO, Kind.RESTORE, Kind.UPGRADE):
        return saved.version.number
    match change.edit:
        case edits.SetOption(ref, key, count=int(count)):
            return _choice(_node(saved, ref), key, count)
        case edits.SetSize(ref, count=int()):
            return str(size(_node(saved, ref)))
        case edits.SetCount(ref, count=0) | edits.Remove(ref) | edits.Replace(ref):
            part = find(army, ref)
            refs = {ref, *(inner.ref for inner in walk(part))}
            return part, [tie for tie in army.relations if {tie.source, tie.target} & refs]
        case edits.SetCount(ref, count=int()):
            return str(_node(saved, ref).number)
        case edits.Reorder(ref, past):
            return [part.ref for part in walk(army) if part.ref in (ref, past)]
        case edits.Transfer(ref):
            parent = _node(saved, ref).parent
            return [parent and parent.ref]
        case edits.Rename(ref):
            return find(army, ref).label if ref else army.name
        case edits.Annotate(ref):
            return (find(army, ref) if ref else army).notes
        case edits.SetTrait(ref):
            return [getattr(find(army, ref), "trait", "")]
        case edits.Pair(ref, kind):
            return [tie.target for tie in army.relations if (tie.source, tie.kind) == (ref, kind)]
        case edits.SetLimit(cost_type):
            return pretty(limit) if (limit := army.limits.get(cost_type)) else ""
        case edits.SetTrigger(name):
            return army.triggers.get(name, ())
    return None


def _node(saved: Saved, ref: str) -> Node:
    return saved.tree.by_ref[find(saved.army, ref).ref]


def _choice(unit: Node, key: str, count: int) -> object:
    offer = unit.menu.get(key)
    if offer is None:
        return ()
    # A choice in a pick-one group replaces the others, with all that is under them.
    pick_one = (g for g in offer.groups if local_range(unit.group(g))[1] == unit.number)
    rivals = [n.part for group in pick_one for n in held(unit, group) if n.offer is not offer]
    own = number_held(unit, offer) if count else [n.part for n in held(unit, offer)]
    return own, rivals
