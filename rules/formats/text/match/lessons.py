"""What a reading that breaks a rule shows about a unit's limits, for the next one to heed.

Modifiers can change any limit, so only the evaluator knows them for sure.
"""

from collections.abc import Container
from dataclasses import dataclass, field

from rules.catalogue.offers import Offer
from rules.formats.text.match.switches import asked_ids
from rules.tree import fields
from rules.tree.bounds import Bound, bounds
from rules.tree.conditions import times
from rules.tree.nodes import GROUP, PICK, Node
from rules.tree.problems import Problem


@dataclass
class Lessons:
    # For each parent.
    least: dict[Offer, int] = field(default_factory=dict)
    most: dict[Offer, int] = field(default_factory=dict)
    # For the whole unit, by an id that options count as.
    floors: dict[str, int] = field(default_factory=dict)
    caps: dict[str, int] = field(default_factory=dict)
    hidden: set[Offer] = field(default_factory=set)
    # Options that one parent cannot have together.
    clashes: set[frozenset[Offer]] = field(default_factory=set)
    # The names of options that the text does not mention, and that broke a rule as defaults.
    involved: set[str] = field(default_factory=set)


def learn(known: Lessons, errors: list[Problem], unit: Node, weighed: Container[Offer]) -> Lessons:
    """`weighed` are the options that the reading chose among."""
    lessons = Lessons(**{name: value.copy() for name, value in vars(known).items()})
    for error in errors:
        cause = error.cause
        is_barred = isinstance(cause, Bound) and cause.too_many and not cause.allowed
        offender = cause.node if isinstance(cause, Bound) else error.nodes[0]
        if (is_barred or error.code == "unavailable") and (rivals := _rivals(offender)):
            lessons.clashes |= {frozenset((offender.offer, rival)) for rival in rivals}
            lessons.involved |= {o.name for o in (offender.offer, *rivals) if o not in weighed}
        elif isinstance(cause, Bound) and cause.limit.field == "selections":
            is_new = cause.node.offer not in weighed and cause.node.role is not GROUP
            lessons.involved |= {cause.node.offer.name} if is_new else set()
            for found in bounds(cause.node) if is_new else [cause]:
                _note(lessons, found, unit, found is cause)
        elif error.code == "unavailable":
            node = error.nodes[0]
            if node.offer in weighed:
                lessons.hidden |= {node.offer} if not node.entry.fixed else set()
            else:
                lessons.involved.add(node.offer.name)
        elif isinstance(cause, Node):
            _take_fewer(lessons, cause, unit)
    return lessons


def _rivals(node: Node) -> list[Offer]:
    """The options beside it that its modifiers ask about."""
    parts = (node.offer, *node.offer.groups)
    effects = (effect for part in parts for own in part.effects.values() for effect in own)
    asked = {some_id for effect in effects for some_id in asked_ids(effect.conditions)} - {"any"}
    beside = node.parent.children if node.parent else []
    others = (other for other in beside if other.offer is not node.offer and other.known)
    return [
        other.offer
        for other in others
        if {other.offer.id, other.offer.own_key} & asked and not other.entry.fixed
    ]


def _note(lessons: Lessons, found: Bound, unit: Node, is_broken: bool) -> None:
    node, scope, limit = found.node, found.scope, found.limit
    is_most = found.too_many if is_broken else limit.type == "max"
    if limit.field != "selections" or scope.unit is not unit:
        return
    if scope is node.parent or (scope is node and node.role is GROUP):
        each = int(found.allowed) // scope.number
        (lessons.most if is_most else lessons.least)[node.offer] = each
    elif scope.number == 1 and found.key != "any":
        (lessons.caps if is_most else lessons.floors)[found.key] = int(found.allowed)


def _take_fewer(lessons: Lessons, speaker: Node, unit: Node) -> None:
    """The data's own message may go with one fewer of the rarest option that it counts."""
    raised = (
        effect for effect, owner in fields.effects_on(speaker, "error") if times(effect, owner)
    )
    picks = [node for node in unit.descendants() if node.role is PICK and not node.entry.fixed]
    asked = {some_id for effect in raised for some_id in asked_ids(effect.conditions)}
    counts = {key: sum(node.number for node in picks if key in node.keys) for key in sorted(asked)}
    if rarest := min(filter(counts.__getitem__, counts), key=counts.__getitem__, default=""):
        lessons.caps[rarest] = counts[rarest] - 1
