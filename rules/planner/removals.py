"""Ways to take something out of a list, or to put something else in its place."""

from collections.abc import Iterable, Iterator

from rules.editing.defaults import stand_in
from rules.editing.edits import Remove, SetCount, SetOption, SetSize
from rules.editing.working_tree import held, number_held
from rules.planner import additions
from rules.planner.candidates import Candidate
from rules.planner.moves import amount_of
from rules.planner.search import State
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.sizes import main_model, size, size_holder, size_range


def removal(node: Node) -> Iterator[Candidate]:
    """Never of the only frame for units, as a list with nothing in it repairs nothing."""
    tree = node.tree
    is_last = (
        tree.root.detachments == [node] and node.known and not additions.is_bought_whole(node.offer)
    )
    if node.role is PICK and node.unit is not node:
        yield Candidate((SetCount(node.ref, step=-node.number),), -node.points, node)
    elif not (is_last and node.faction == tree.army.faction):
        yield Candidate((Remove(node.ref),), -node.points, node)


def fewer_models(squad: Node, to_minimum: bool = True) -> Iterator[Candidate]:
    holder = size_holder(squad) if squad.known else None
    plain = main_model(holder) if holder else None
    if holder and plain and (stacks := held(holder, plain)):
        room = size(squad) - (size_range(squad)[0] if to_minimum else 1)
        room = min(room, number_held(holder, plain))
        if room > 0:
            each = stacks[0].points // stacks[0].number
            yield Candidate((SetSize(squad.ref, step=-1),), -each, squad, room)


def dropping(pick: Node) -> Iterator[Candidate]:
    """Fewer of a pick, as the builder does it: a default or a plain model takes its place."""
    parent = pick.parent
    assert parent
    if pick.role is DETACHMENT or parent.role is DETACHMENT or not pick.known:
        yield from removal(pick)
        if pick.number > 1:
            each = pick.points // pick.number
            yield Candidate((SetCount(pick.ref, step=-1),), -each, pick, pick.number - 1)
        return
    offer, step = pick.entry, min(additions.step_of(parent, pick.entry), pick.number)
    if offer.innate and number_held(parent, offer) <= parent.number:
        return
    each = pick.points * step // pick.number
    if parent is size_holder(pick.unit) and offer is main_model(parent):
        yield from fewer_models(pick.unit, to_minimum=False)
    elif len(held(parent, offer)) == 1:
        yield Candidate(
            (SetOption(parent.ref, offer.key, -step),), -each, pick, pick.number // step
        )
    if offer.groups or offer in parent.menu.models or len(held(parent, offer)) > 1:
        # This way nothing takes its place.
        move = SetCount(pick.ref, step=-step)
        yield Candidate((move,), -each, pick, pick.number // step, len(held(parent, offer)) == 1)


def swaps(state: State, pick: Node) -> Iterator[Candidate]:
    """Another option of its group in its place."""
    parent = pick.parent
    if parent is None or parent.role is not PICK or not pick.known or not pick.offer.groups:
        return
    for offer in pick.offer.groups[-1].leaves:
        candidate = additions.option(state, parent, offer) if offer is not pick.offer else None
        if candidate is None or candidate.doubtful:
            continue
        if additions.displaced(parent, offer) is pick:
            yield candidate._replace(span=min(candidate.span, pick.number))
        elif (
            pick.offer not in parent.menu.models and local_range(parent.group(offer.groups[-1]))[0]
        ):
            step = amount_of(candidate.moves[0])
            moves = (SetCount(pick.ref, step=-min(step, pick.number)), *candidate.moves)
            yield Candidate(
                moves, candidate.points - pick.points * step // pick.number, candidate.node
            )


def without(state: State, pick: Node) -> Iterator[Candidate]:
    """Every way to be rid of a pick, as far as the removal of what holds it."""
    yield from dropping(pick)
    yield from swaps(state, pick)
    for above in pick.ancestors():
        if above.role is PICK:
            yield from (
                candidate
                for candidate in dropping(above)
                if not isinstance(candidate.moves[0], SetSize)
            )
            yield from swaps(state, above)
        elif above.role is DETACHMENT and additions.is_bought_whole(above.offer):
            yield from removal(above)


def _is_optional(pick: Node) -> bool:
    parent = pick.parent
    assert parent
    spare = number_held(parent, pick.offer) - local_range(stand_in(parent, pick.entry))[0]
    return spare > 0 or fields.is_hidden(pick)


def trims(state: State, owners: Iterable[Node], cost_type: str) -> Iterator[Candidate]:
    """Every way to make these detachments, units or options cost less."""
    tree = state.tree
    for owner in owners:
        for node in (*additions.detachments_in(owner), *additions.picks_in(owner)):
            state.search.spend(2)
            if tree.prices.total(node, cost_type) <= 0:
                continue
            if node.role is DETACHMENT or node.unit is node:
                yield from dropping(node)
                yield from fewer_models(node) if node.role is PICK else ()
            elif _is_optional(node):
                assert node.parent
                is_plain = node.parent is size_holder(node.unit) and node.offer is main_model(
                    node.parent
                )
                yield from () if is_plain else dropping(node)
                cheaper = cost_type != tree.points_type
                yield from (
                    candidate for candidate in swaps(state, node) if cheaper or candidate.points < 0
                )
