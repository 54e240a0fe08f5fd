"""The middle pane: the list's rows with their controls, and its name, limits and notes."""

from itertools import islice

from armybuilder.builder.gaps import FactionGap, Gap, faction_gaps, gaps_by_row
from armybuilder.builder.panel import Panel, panel
from armybuilder.builder.selects import Select, pairing_select, trait_select
from armybuilder.builder.view_state import ViewState
from armybuilder.common.view_data import ViewData
from armybuilder.lists.models import Kind
from armybuilder.lists.store import Saved
from armybuilder.presenters.heading import byline
from armybuilder.presenters.outline import OutlineRow, outline
from armybuilder.presenters.release_note import ReleaseNote, release_note
from rules.choices.pairings import pairings
from rules.tree import fields
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.typed_numbers import unmistakable

_MAX_FRAMES = 3


class DetachmentControls(ViewData, frozen=True, kw_only=True):
    faction: str
    takes_units: bool
    # Whether the catalogue adds to it.
    is_target: bool
    trait: Select | None
    pairings: list[Select]
    # The free detachments that can go inside it, as (key, name).
    frames: list[tuple[str, str]]


class RowControls(ViewData, frozen=True, kw_only=True):
    is_locked: bool
    not_owned: bool
    gaps: list[Gap]
    # Set while the row is open.
    panel: Panel | None
    detachment: DetachmentControls | None


class ListHead(ViewData, frozen=True, kw_only=True):
    name: str
    byline: str
    limit: str


class News(ViewData, frozen=True, kw_only=True):
    """How the data has changed under the list."""

    release: ReleaseNote | None
    # The summary of the last edit, if that was an upgrade.
    upgraded: str
    faction_gaps: list[FactionGap]


class ListPane(ViewData, frozen=True, kw_only=True):
    head: ListHead
    news: News
    rows: list[OutlineRow[RowControls]]
    notes: str
    # Each as (the cost type's key, its name, the limit).
    other_limits: list[tuple[str, str, str]]


def list_pane(saved: Saved, view: ViewState, not_owned: frozenset[str]) -> ListPane:
    report, army, version = saved.report, saved.army, saved.version
    tree, target, gaps = report.tree, view.target(report), gaps_by_row(report, view.open)

    def controls(node: Node) -> RowControls:
        is_open, is_unit = node.ref == view.open, node.role is not DETACHMENT
        return RowControls(
            is_locked=node.ref in army.battle_plan.locked,
            not_owned=node.offer.id in not_owned,
            gaps=gaps.get(node.ref, []),
            panel=panel(report, node, view, not_owned) if is_open else None,
            detachment=None if is_unit else _controls(report, node, is_open, node is target),
        )

    limits = {key: unmistakable(limit) for key, limit in report.army.limits.items()}
    return ListPane(
        head=ListHead(
            name=army.name, byline=byline(report), limit=limits.get(tree.points_type, "")
        ),
        news=News(
            release=release_note(saved.game.release),
            upgraded=version.summary if version.kind == Kind.UPGRADE else "",
            faction_gaps=faction_gaps(report),
        ),
        rows=outline(report, controls),
        notes=army.notes,
        other_limits=[
            (key, cost_type.name, limits.get(key, ""))
            for key, cost_type in tree.cost_types.items()
            if key != tree.points_type and (key in limits or tree.shows_cost(key))
        ],
    )


def _controls(report: Report, node: Node, is_open: bool, is_target: bool) -> DetachmentControls:
    return DetachmentControls(
        faction=node.faction,
        takes_units=node.takes_units,
        is_target=is_target,
        trait=trait_select(report, node),
        pairings=[
            pairing_select(pairing)
            for pairing in pairings(report, node)
            if is_open
            or pairing.current
            or any(partner.node.faction == node.faction for partner in pairing.partners)
        ],
        frames=_frames_inside(node),
    )


def _frames_inside(detachment: Node) -> list[tuple[str, str]]:
    """The first few detachments, such as regiments, that are added to this one empty and free."""
    tree = detachment.tree
    inside = tree.detachments_for(detachment, detachment.offer.book)
    free = (tree.absent(detachment, o) for o in inside if not o.costs.get(tree.points_type))
    shown = (node for node in free if not fields.is_hidden(node))
    return [(node.offer.path, node.name) for node in islice(shown, _MAX_FRAMES)]
