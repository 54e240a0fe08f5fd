"""Ways to put more into a list."""

from collections.abc import Callable, Collection, Iterable, Iterator

from rules.catalogue.menu import Menu
from rules.catalogue.offers import EntryOffer, Offer
from rules.choices.availability import barred
from rules.choices.prices import price
from rules.editing.defaults import stand_in
from rules.editing.edits import AddDetachment, AddUnit, SetOption, SetSize, SetTrait
from rules.editing.working_tree import held, number_held
from rules.numbers import Number
from rules.planner.candidates import Candidate
from rules.planner.moves import MADE
from rules.planner.search import State
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, GROUP, PICK, ROSTER, Node
from rules.tree.sizes import default_member, main_model, size, size_holder, size_range

MODELS, UPGRADES, UNITS = KINDS = ("models", "upgrades", "units")

# What has no maximum is taken to have this much room.
_ROOM = 20


def leaves(parent: Node, menu: Menu | None = None) -> Iterator[EntryOffer]:
    """Its options, less those of the large groups that are hidden whole."""
    menu = menu or parent.menu
    yield from menu.plain_leaves
    for group in menu.deferred:
        if not fields.is_hidden(parent.group(group)):
            yield from leaves(parent, group.menu)


def picks_in(scope: Node) -> list[Node]:
    """The known picks at and below a node."""
    holders = [scope, *scope.all_detachments()]
    nodes = (node for holder in holders for node in (holder, *holder.descendants()))
    return [node for node in nodes if node.role is PICK and node.known]


def detachments_in(scope: Node) -> list[Node]:
    return [node for node in (scope, *scope.all_detachments()) if node.role is DETACHMENT]


def step_of(parent: Node, offer: EntryOffer) -> int:
    return parent.number if offer.collective else 1


def displaced(parent: Node, offer: EntryOffer) -> Node | None:
    """The pick whose place one more of this option would take."""
    if offer in parent.menu.models and (plain := main_model(parent)) and plain is not offer:
        return next(iter(held(parent, plain)), None)
    for group in reversed(offer.groups):
        most, picks = local_range(parent.group(group))[1], held(parent, group)
        if most is not None and sum(pick.number for pick in picks) >= most:
            default = default_member(parent, group)
            others = [pick for pick in picks if pick.offer is not offer]
            leaving = [p for p in others if p.offer is default or most == parent.number]
            return leaving[0] if leaving else None
    return None


def option(state: State, parent: Node, offer: EntryOffer) -> Candidate | None:
    """One more of an option. None when its own maximum is reached."""
    state.search.spend(3)
    most, step = local_range(stand_in(parent, offer))[1], step_of(parent, offer)
    room = _ROOM if most is None else (most - number_held(parent, offer)) // step
    if room < 1 or (offer in parent.menu.models and not state.search.owns(parent.unit)):
        return None
    node, leaving = state.tree.absent(parent, offer), displaced(parent, offer)
    points = (price(node) - (leaving.points // leaving.number if leaving else 0)) * step
    move = SetOption(parent.ref, offer.key, step)
    return Candidate((move,), points, node, room, fields.is_hidden(node))


def unit(state: State, detachment: Node, offer: EntryOffer) -> Candidate | None:
    state.search.spend(3)
    node = state.tree.absent(detachment, offer)
    if not is_offered(detachment, node.primary) or not state.search.owns(node):
        return None
    move = AddUnit(detachment.ref, offer.key)
    return Candidate((move,), price(node), node, doubtful=fields.is_hidden(node))


def detachments(
    state: State, parent: Node, wanted: Callable[[Offer], object]
) -> Iterator[Candidate]:
    """Those of the factions that the player's list has: a new ally is the player's to choose."""
    tree = state.tree
    detachments = [
        *parent.detachments,
        *(state.search.root.tree.root.detachments if parent is tree.root else ()),
    ]
    books = dict.fromkeys([parent.offer.book, *(f.offer.book for f in detachments if f.known)])
    for book in books:
        for offer in filter(wanted, tree.detachments_for(parent, book)):
            node = tree.absent(parent, offer)
            if state.search.owns(node):
                move = AddDetachment(parent.ref, offer.path, book.faction.key)
                yield Candidate((move,), price(node), node, doubtful=fields.is_hidden(node))


def is_bought_whole(offer: Offer) -> bool:
    return bool(offer.costs.get(offer.book.points_type.id) or getattr(offer, "squads", ()))


def more_models(squad: Node) -> Candidate | None:
    holder = size_holder(squad) if squad.known else None
    plain = main_model(holder) if holder else None
    if not holder or not plain:
        return None
    most = size_range(squad)[1]
    room = _ROOM if most is None else most - size(squad)
    if (cap := local_range(stand_in(holder, plain))[1]) is not None:
        room = min(room, cap - number_held(holder, plain))
    each = price(squad.tree.absent(holder, plain))
    return Candidate((SetSize(squad.ref, step=1),), each, squad, room) if room > 0 else None


def upgrades(state: State, owner: Node, free_too: bool = False) -> Iterator[Candidate]:
    """The options at any depth that make a unit dearer."""
    for parent in picks_in(owner):
        plain = main_model(parent) if parent.menu.models else None
        for offer in leaves(parent):
            may_cost = free_too or offer.cost_types or offer.menu.starters
            candidate = option(state, parent, offer) if may_cost and offer is not plain else None
            if candidate and not candidate.doubtful and (candidate.points > 0 or free_too):
                yield candidate


def new_rows(state: State, free_too: bool = False) -> Iterator[Candidate]:
    """The units on offer, and the detachments that are bought whole."""
    found = [
        unit(state, detachment, offer)
        for detachment in state.report.detachments
        for offer in detachment.menu.leaves
    ]
    for parent in (state.tree.root, *state.report.detachments):
        found += detachments(state, parent, is_bought_whole)
    yield from (
        candidate
        for candidate in found
        if candidate and not candidate.doubtful and (candidate.points or free_too)
    )


def growth(state: State, owners: Iterable[Node], kinds: Collection[str]) -> Iterator[Candidate]:
    """More models and upgrades for these units."""
    for owner in owners:
        if MODELS in kinds and (candidate := more_models(owner)):
            yield candidate
        if UPGRADES in kinds:
            yield from upgrades(state, owner)


def is_barred(state: State, candidate: Candidate) -> bool:
    """Whether a rule is sure to stand against it, which is quicker to ask than to try."""
    node = candidate.node
    if node.role is PICK or node.parent is None:
        return False
    leaving = (
        displaced(node.parent, node.entry) if isinstance(candidate.moves[0], SetOption) else None
    )
    shared = [group for group in node.offer.groups if leaving and group in leaving.offer.groups]
    return bool(barred(state.report, node, candidate.points, shared[-1] if shared else None))


def counts_as(offer: Offer, key: str) -> bool:
    if key in offer.keys_with_traits:
        return True
    if not (offer.changes_traits or offer.remote):
        return False
    own = (e for part in (offer, *offer.groups) for e in part.effects.get("category", ()))
    return any(e.field == "category" and e.modifier.value == key for e in (*own, *offer.remote))


def _would_be(detachment: Node, offer: EntryOffer, key: str) -> bool:
    """A detachment can give its units a trait, as a regiment does its leader."""
    if counts_as(offer, key):
        return True
    reaching = (scope.broadcasts or {} for scope in (detachment, *detachment.ancestors()))
    effects = (effect for each in reaching for effect, _ in each.get("category", ()))
    return any(effect.modifier.value == key for effect in effects)


def bringing(state: State, key: str, scope: Node, deep: bool = True) -> list[Candidate]:
    """Ways to have one more of what counts as `key` in a scope."""
    if scope.role is GROUP:
        assert scope.parent
        return bringing(state, scope.offer.id if key == "any" else key, scope.parent, False)
    found: list[Candidate | None] = []
    for parent in picks_in(scope) if deep else [scope] if scope.role is PICK else []:
        found += (option(state, parent, o) for o in leaves(parent) if counts_as(o, key))
    holders = detachments_in(scope)
    for detachment in holders:
        found += (
            unit(state, detachment, o)
            for o in detachment.menu.leaves
            if _would_be(detachment, o, key)
        )
        if key in detachment.offer.book.faction.detachment_traits:
            found.append(Candidate((SetTrait(detachment.ref, key),), 0, detachment))
    for parent in [scope, *holders] if scope.role is ROSTER else holders:
        frames = key != "any" or not holders
        found += detachments(state, parent, lambda o: frames and key in o.keys_with_traits)  # noqa: B023
    return [candidate for candidate in found if candidate]


def bringing_in_two(state: State, key: str, scope: Node) -> Iterator[Candidate]:
    """The same through a new unit or option, which has it as an option of its own."""
    parents = [*detachments_in(scope), *picks_in(scope)] if scope.role is not GROUP else []
    for parent in parents:
        for offer in leaves(parent):
            state.search.spend(1)
            inner = [leaf for leaf in offer.menu.plain_leaves if counts_as(leaf, key)]
            make = unit if parent.role is DETACHMENT else option
            if inner and (candidate := make(state, parent, offer)):
                for leaf in inner:
                    extra: Number = leaf.costs.get(state.tree.points_type, 0)
                    moves = (*candidate.moves, SetOption(MADE, leaf.key, 1))
                    yield Candidate(
                        moves, candidate.points + extra, candidate.node, doubtful=candidate.doubtful
                    )
