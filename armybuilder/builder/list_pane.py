"""The middle pane: the list's rows with their controls, and its name, limits and notes."""

from armybuilder.builder.gaps import FactionGap, Gap, faction_gaps, gaps_by_row
from armybuilder.builder.panel import Panel, panel
from armybuilder.builder.selects import Select, pairing_select, trait_select
from armybuilder.builder.view_state import ViewState
from armybuilder.common.view_data import ViewData
from armybuilder.lists.collection import Lack, Owned, lacks
from armybuilder.lists.models import Kind
from armybuilder.lists.store import Saved
from armybuilder.presenters.heading import byline
from armybuilder.presenters.outline import OutlineRow, dom_id, outline
from armybuilder.presenters.release_note import ReleaseNote, release_note
from armybuilder.presenters.status import Link
from rules.choices.free_picks import other_settings, unused_free_picks
from rules.choices.homes import frames_inside, homes_inside
from rules.choices.pairings import pairings
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.typed_numbers import unmistakable

_MAX_FRAMES = 3


class DetachmentControls(ViewData, frozen=True, kw_only=True):
    faction: str
    takes_units: bool
    # Whether what is added to it goes in a detachment inside it.
    has_homes: bool
    # Whether the catalogue adds to it.
    is_target: bool
    trait: Select | None
    pairings: list[Select]
    # The free detachments that can go inside it, as (key, name).
    frames: list[tuple[str, str]]
    # The settings that it could take besides, likewise.
    settings: list[tuple[str, str]]


class RowControls(ViewData, frozen=True, kw_only=True):
    is_locked: bool
    # Whether it is one more than the player owns, and whether it is a setting left empty.
    is_lacked: bool
    is_unchosen: bool
    gaps: list[Gap]
    # Set while the row is open.
    panel: Panel | None
    detachment: DetachmentControls | None


class ListHead(ViewData, frozen=True, kw_only=True):
    name: str
    byline: str
    limit: str
    # What it is a copy of, as the page that compares lists takes it.
    original: str


class News(ViewData, frozen=True, kw_only=True):
    """How the data has changed under the list."""

    release: ReleaseNote | None
    # The summary of the last edit, if that was an upgrade.
    upgraded: str
    faction_gaps: list[FactionGap]


class Reminders(ViewData, frozen=True, kw_only=True):
    """What breaks no rule, but is worth a look before a game."""

    free_picks: list[Link]
    lacks: list[Lack]


class ListPane(ViewData, frozen=True, kw_only=True):
    head: ListHead
    news: News
    rows: list[OutlineRow[RowControls]]
    reminders: Reminders
    notes: str
    # Each as (the cost type's key, its name, the limit).
    other_limits: list[tuple[str, str, str]]


def list_pane(saved: Saved, view: ViewState, owned: Owned) -> ListPane:
    report, army, version = saved.report, saved.army, saved.version
    tree, target, gaps = report.tree, view.target(report), gaps_by_row(report, view.open)
    lacking, lacked = lacks(report, owned)
    free = unused_free_picks(report)
    unchosen = {pick.holder for pick in free}
    at_fault = {ref for problem in report.problems for ref in problem.refs}

    def controls(node: Node) -> RowControls:
        is_open, is_unit = node.ref == view.open, node.role is not DETACHMENT
        return RowControls(
            is_locked=node.ref in army.battle_plan.locked,
            is_lacked=node.ref in lacked,
            is_unchosen=node in unchosen or (not node.children and node.ref in at_fault),
            gaps=gaps.get(node.ref, []),
            panel=panel(report, node, view, owned) if is_open else None,
            detachment=None if is_unit else _controls(report, node, is_open, node is target),
        )

    limits = {key: unmistakable(limit) for key, limit in report.army.limits.items()}
    return ListPane(
        head=ListHead(
            name=army.name,
            byline=byline(report),
            limit=limits.get(tree.points_type, ""),
            original=saved.army_list.original,
        ),
        news=News(
            release=release_note(saved.game.release),
            upgraded=version.summary if version.kind == Kind.UPGRADE else "",
            faction_gaps=faction_gaps(report),
        ),
        rows=outline(report, controls),
        reminders=Reminders(
            free_picks=[
                Link(ref=p.holder.ref, id=dom_id(p.holder.ref), title=p.title) for p in free
            ],
            lacks=lacking,
        ),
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
        has_homes=bool(homes_inside(node)),
        is_target=is_target,
        trait=trait_select(report, node),
        pairings=[
            pairing_select(pairing)
            for pairing in pairings(report, node)
            if is_open
            or pairing.current
            or any(partner.node.faction == node.faction for partner in pairing.partners)
        ],
        frames=[(offer.path, offer.name) for offer in frames_inside(node)[:_MAX_FRAMES]],
        settings=[(setting.entry.key, setting.name) for setting in other_settings(node)],
    )
