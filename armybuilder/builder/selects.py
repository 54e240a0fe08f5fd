"""The builder's drop-down lists."""

from collections.abc import Iterable

from armybuilder.common.view_data import ViewData
from rules.army.model import CARRIED_BY
from rules.catalogue.army_rules import AllyRule
from rules.choices.pairings import Pairing
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.validators.allies import chosen_trait

_MAX_QUICK = 6


class Select(ViewData, frozen=True, kw_only=True):
    # For a pairing: its kind.
    key: str = ""
    title: str
    current: str
    # Each as (value, label).
    choices: list[tuple[str, str]]
    # For a join: the few that it may join, which each take one tap.
    quick: list[tuple[str, str]] = []


def pairing_select(pairing: Pairing) -> Select:
    labels = (" — ".join(filter(None, (p.title, p.barred))) for p in pairing.partners)
    choices = list(zip((partner.node.ref for partner in pairing.partners), labels, strict=True))
    allowed = [(p.node.ref, p.title) for p in pairing.partners if not p.barred]
    is_quick = pairing.checked and pairing.kind != CARRIED_BY and len(allowed) <= _MAX_QUICK
    is_quick &= pairing.current in ("", *(ref for ref, _ in allowed))
    return Select(
        key=pairing.kind,
        title=pairing.title,
        current=pairing.current,
        choices=choices,
        quick=allowed if is_quick else [],
    )


def detachment_select(title: str, detachments: Iterable[Node], current: Node) -> Select | None:
    """None where there is no choice."""
    choices = [(node.ref, node.tree.distinct_title(node)) for node in detachments]
    return Select(title=title, current=current.ref, choices=choices) if choices[1:] else None


def trait_select(report: Report, detachment: Node) -> Select | None:
    book, current = detachment.offer.book, chosen_trait(detachment)
    traits = dict.fromkeys(filter(None, [*book.faction.detachment_traits, current]))
    titles = (rule.trait_title for rule in report.game.rules.rules if isinstance(rule, AllyRule))
    title = next(filter(None, titles), "Trait")
    choices = [(trait, book.trait_name(trait)) for trait in traits]
    return Select(title=title, current=current, choices=choices) if choices else None
