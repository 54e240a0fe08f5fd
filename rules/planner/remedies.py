"""For each kind of problem, every kind of move that could lessen it."""

from collections.abc import Iterator

from rules.army.model import JOINS, Pick
from rules.catalogue.army_rules import (
    AllyRule,
    JoiningRule,
    LeaderRule,
    PossessionRule,
    WeaponsRule,
)
from rules.catalogue.data import Association
from rules.catalogue.logic import LIMIT_FIELD
from rules.choices.homes import homes_inside
from rules.choices.pairings import pairings, with_refusals
from rules.editing.edits import (
    AddDetachment,
    Pair,
    Replace,
    ReplaceFaction,
    SetSize,
    SetTrait,
    Transfer,
)
from rules.editing.suggesting import faction_for, key_of, suggestion_for
from rules.planner import additions, condition_moves, removals
from rules.planner.candidates import Candidate
from rules.planner.moves import MADE
from rules.planner.search import State
from rules.tree import fields
from rules.tree.bounds import Bound
from rules.tree.checks import is_offered
from rules.tree.nodes import ABSENT, DETACHMENT, GROUP, PICK, ROSTER, Node
from rules.tree.problems import Problem
from rules.tree.scopes import resolve
from rules.tree.sizes import main_model, size, size_holder
from rules.validators.allies import chosen_trait
from rules.validators.associations import wanted_ids


def remedies(state: State, finding: Problem) -> list[Candidate]:
    """The likeliest first."""
    candidates = {
        candidate.moves: candidate
        for candidate in _remedies(state, finding)
        if state.allows(candidate.moves)
    }
    return sorted(candidates.values(), key=lambda candidate: candidate.promise)


def _remedies(state: State, finding: Problem) -> Iterator[Candidate]:
    cause, tree = finding.cause, state.tree
    if isinstance(cause, Bound):
        yield from _for_limit(state, cause)
    elif finding.code == "over-limit":
        yield from removals.trims(state, [tree.root], finding.source[1])
    elif isinstance(cause, AllyRule):
        yield from removals.trims(state, finding.nodes, tree.points_type)
        if cause.base == "total" or state.spare is None:
            yield from _growth_elsewhere(state, finding.nodes)
    elif finding.code == "leader-missing" and isinstance(cause, LeaderRule):
        for trait in filter(None, (cause.trait, cause.stand_in)):
            yield from _anywhere(state, trait, tree.root, in_two=True)
    else:
        if isinstance(cause, PossessionRule):
            yield from _anywhere(state, cause.host, tree.root, in_two=True)
        yield from _for_offenders(state, finding)


def _anywhere(state: State, key: str, scope: Node, in_two: bool = False) -> Iterator[Candidate]:
    """Through a new detachment too, if the list has no place for it yet."""
    candidates = additions.bringing(state, key, scope)
    if in_two or all(candidate.doubtful for candidate in candidates):
        candidates += additions.bringing_in_two(state, key, scope)
    yield from candidates
    if scope.role in (ROSTER, DETACHMENT) and all(candidate.doubtful for candidate in candidates):
        for parent in additions.detachments_in(scope) or [scope]:
            present = {detachment.offer for detachment in parent.detachments}
            yield from additions.detachments(state, parent, lambda offer: offer not in present)  # noqa: B023


def _growth_elsewhere(state: State, members: tuple[Node, ...]) -> Iterator[Candidate]:
    """A share of the total shrinks as the rest grows."""
    inside = {node for member in members for node in (member, *additions.picks_in(member))}
    others = (unit for unit in state.report.units if unit not in inside)
    yield from additions.growth(state, others, additions.KINDS)
    yield from (
        candidate
        for candidate in additions.new_rows(state)
        if not additions.is_barred(state, candidate)
    )


def _for_limit(state: State, found: Bound) -> Iterator[Candidate]:
    node, scope, limit = found.node, found.scope, found.limit
    members = tuple(found.members())
    for member in members if found.counts_partners else ():
        yield from _retying(state, member)
    if limit.field.startswith(LIMIT_FIELD) and not limit.percent:
        pass  # it asks for another points limit, which is not the planner's to change
    elif found.too_many:
        yield from _fewer(state, found, members)
    else:
        yield from _more(state, found, members)
    yield from condition_moves.candidates_for(
        state, condition_moves.of_effects(fields.effects_on(node, limit.id))
    )
    if found.too_few:
        yield from condition_moves.candidates_for(
            state, condition_moves.of_effects(fields.effects_on(node, "hidden"))
        )
    # The rule goes with whatever declares it, or holds what does.
    holder = node if node.ref else node.parent
    if holder and holder.role is PICK:
        yield from removals.without(state, holder)
    elif holder and holder.role is DETACHMENT and scope.role is not ROSTER:
        yield from removals.removal(holder)


def _fewer(state: State, found: Bound, members: tuple[Node, ...]) -> Iterator[Candidate]:
    if found.cost_type:
        owners = [found.node] if found.scope is found.node and found.node.ref else members
        yield from removals.trims(state, owners, found.cost_type)
    else:
        for member in members:
            yield from removals.without(state, member)
    if found.drift:
        yield from _growth_elsewhere(state, members)
    for member in members:
        if found.scope.role is DETACHMENT:
            yield from _transfers(state, member.unit)
        if member.role is PICK and found.key not in member.offer.keys_with_traits:
            yield from _retag(state, member, found.key)


def _retag(state: State, node: Node, trait: str) -> Iterator[Candidate]:
    """A modifier gives it the trait, or could."""
    effects = (pair for pair in fields.trait_effects(node) if pair[0].modifier.value == trait)
    yield from condition_moves.candidates_for(state, condition_moves.of_effects(effects))


def _spenders(found: Bound) -> list[Node]:
    """The detachments in which anything counts toward a minimum on their spend."""
    if found.node.role is not DETACHMENT or found.limit.of not in ("", "any"):
        return []
    own = [found.node] if found.scope is found.node else found.members()
    return [
        inner for node in own if node.role is DETACHMENT for inner in additions.detachments_in(node)
    ]


def _more(state: State, found: Bound, members: tuple[Node, ...]) -> Iterator[Candidate]:
    scope, key = found.scope, found.key
    if found.cost_type and (spenders := _spenders(found)):
        rows = (row for row in additions.new_rows(state) if row.node.parent in spenders)
        yield from (row for row in rows if not additions.is_barred(state, row))
        members = tuple(unit for detachment in spenders for unit in detachment.children)
    elif found.counts_detachments:
        for parent in dict.fromkeys([scope, *additions.detachments_in(scope)]):
            yield from additions.detachments(
                state, parent, lambda offer: key in offer.keys_with_traits
            )
    elif scope.role in (ROSTER, DETACHMENT):
        deep = found.limit.deep and found.node.offer.id not in found.node.offer.book.slot_traits
        candidates = additions.bringing(state, key, scope, deep)
        yield from (
            candidates if any(not x.doubtful for x in candidates) else _anywhere(state, key, scope)
        )
        if scope.role is ROSTER:
            yield from additions.detachments(state, scope, lambda offer: key in offer.traits)
    elif scope.role is not ABSENT:
        grown = additions.more_models(scope.unit) if scope.unit.role is PICK else None
        holder = size_holder(scope.unit) if grown else None
        # A plain model is added by the size, so that growing the unit again is the same edit.
        plain = main_model(holder) if holder else None
        candidates = additions.bringing(state, key, scope, found.limit.deep)
        yield from (candidate for candidate in candidates if candidate.node.offer is not plain)
        yield from filter(None, [grown])
        # Dropping a special model refills the unit with plain ones, which may cost less.
        for model in holder.children if holder else ():
            if model.offer is not plain and holder and model.offer in holder.menu.models:
                yield from (
                    candidate for candidate in removals.dropping(model) if not candidate.doubtful
                )
    if found.cost_type:
        yield from additions.growth(state, (m for m in members if m.role is PICK), additions.KINDS)
    if found.drift:
        others = (unit for unit in state.report.units if unit not in members)
        yield from removals.trims(state, others, state.tree.points_type)
    if found.node.offer.kind == "slot":
        for pick in additions.picks_in(scope.parent or scope if scope.role is GROUP else scope):
            if key not in pick.keys and pick.offer.changes_traits:
                yield from _retag(state, pick, key)
        for unit in state.report.units if scope.role is DETACHMENT else ():
            if key in unit.keys and unit.detachment is not scope:
                yield Candidate((Transfer(unit.ref, to=scope.ref),), 0, unit)


def _transfers(state: State, unit: Node) -> Iterator[Candidate]:
    for detachment in state.report.detachments if unit.role is PICK else ():
        alike = detachment is not unit.detachment and detachment.offer.book is unit.offer.book
        if alike and is_offered(detachment, unit.primary):
            yield Candidate((Transfer(unit.ref, to=detachment.ref),), 0, unit)
    army = unit.detachment.parent
    for kind in homes_inside(army) if army and unit.unit is unit and unit.role is PICK else ():
        if army and kind.offers(unit.primary):
            moves = AddDetachment(army.ref, kind.path, unit.faction), Transfer(unit.ref, to=MADE)
            yield Candidate(moves, 0, unit)


def _for_offenders(state: State, finding: Problem) -> Iterator[Candidate]:
    cause, tree = finding.cause, state.tree
    for node in finding.nodes:
        if not finding.code.startswith(("ally-", "leader-")):
            yield from _retying(state, node)
        if node.role is DETACHMENT:
            yield from removals.removal(node)
        elif node.role is PICK:
            yield from removals.without(state, node)
            yield from _transfers(state, node) if finding.code == "unavailable" else ()
        if not node.known:
            yield from _replacing(node)
        elif finding.source[1] == "hidden":
            yield from condition_moves.candidates_for(state, condition_moves.to_show(node))
        elif isinstance(node.part, Pick) and node.part.stated_size not in (None, size(node)):
            yield Candidate((SetSize(node.ref),), 0, node)
        for trait in _traits_at_fault(cause):
            for pick in (p for p in additions.picks_in(node) if trait in p.traits):
                yield from removals.without(state, pick)
                yield from _retag(state, pick, trait)
        if isinstance(cause, WeaponsRule):
            yield from additions.bringing(state, cause.option, node, deep=False)
        elif isinstance(cause, Association) and (scope := resolve(node, cause.scope)):
            if cause.joins:
                yield from _joining(state, node, cause, scope)
            else:
                yield from additions.bringing(state, cause.of, scope)
    if isinstance(cause, Node):
        yield from condition_moves.candidates_for(
            state, condition_moves.of_effects(fields.effects_on(cause, "error"))
        )
    if finding.code == "attached-no-unit":
        yield from additions.new_rows(state)
    if finding.code == "ally-barred":
        yield from removals.trims(state, finding.nodes, tree.points_type)
    yield from _traits(state, finding)


def _joining(
    state: State, unit: Node, association: Association, scope: Node
) -> Iterator[Candidate]:
    """To a unit that the list has, or to a new one."""
    for way in pairings(state.report, unit):
        partners = (way if way.checked else with_refusals(way, unit)).partners
        for partner in partners if way.kind == JOINS else ():
            if not partner.barred:
                yield Candidate((Pair(unit.ref, JOINS, to=partner.node.ref),), 0, unit)
    join = Pair(unit.ref, JOINS, to=MADE)
    for key in wanted_ids(association):
        for candidate in additions.bringing(state, key, scope, deep=False):
            yield candidate._replace(moves=(*candidate.moves, join))


def _traits_at_fault(cause: object) -> tuple[str, ...]:
    if isinstance(cause, JoiningRule):
        return cause.solitary, cause.attached
    return (cause.trait,) if isinstance(cause, LeaderRule) else ()


def _replacing(node: Node) -> Iterator[Candidate]:
    tree = node.tree
    if node.faction not in tree.game.heads:
        if head := faction_for(tree, node.faction):
            yield Candidate((ReplaceFaction("", node.faction, head.key),), 0, node)
    elif offer := suggestion_for(node):
        yield Candidate((Replace(node.ref, key_of(offer)),), 0, node)


def _retying(state: State, node: Node) -> Iterator[Candidate]:
    """Unties it from what it rides in or joins, or ties it to another."""
    ties = [tie for tie in state.report.army.relations if tie.source == node.ref]
    if not ties:
        return
    for tie in ties:
        yield Candidate((Pair(node.ref, tie.kind),), 0, node)
    for way in pairings(state.report, node):
        for partner in way.partners if way.current and way.checked else ():
            if not partner.barred and partner.node.ref != way.current:
                yield Candidate((Pair(node.ref, way.kind, to=partner.node.ref),), 0, node)


def _traits(state: State, finding: Problem) -> Iterator[Candidate]:
    """One trait for all the detachments at fault, or none."""
    detachments = [node for node in finding.nodes if node.role is DETACHMENT]
    if not detachments:
        return
    in_use = filter(None, map(chosen_trait, state.report.detachments))
    offered = detachments[0].offer.book.faction.detachment_traits
    for trait in dict.fromkeys([*(t for t in in_use if t in offered), *offered, ""]):
        moves = tuple(SetTrait(f.ref, trait) for f in detachments if chosen_trait(f) != trait)
        if moves and finding.code not in ("ally-host", "ally-barred"):
            yield Candidate(moves, 0, detachments[0])
