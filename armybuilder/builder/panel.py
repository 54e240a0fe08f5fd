"""The panel of the unit or detachment that is open."""

from armybuilder.builder.option_controls import OptionControls, Part, SizeControl
from armybuilder.builder.selects import Select, detachment_select, pairing_select
from armybuilder.builder.view_state import ViewState
from armybuilder.common.view_data import ViewData
from armybuilder.lists.collection import Owned
from armybuilder.presenters.outline import dom_id
from rules.choices.pairings import pairings, with_refusals
from rules.datasheets.datasheet import Datasheet, datasheet
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting


class Ownership(ViewData, frozen=True, kw_only=True):
    entry: str
    name: str
    # How many the player owns, or "" if they have not said.
    count: str


class PanelFoot(ViewData, frozen=True, kw_only=True):
    """All below the options and the card, which an edit of those leaves alone."""

    ref: str
    id: str
    name: str
    label: str
    notes: str
    # Whether it has pairings that the data says nothing about, and those if they are unfolded.
    pairs_freely: bool
    free_pairings: list[Select]
    # The detachments that a unit can be in.
    homes: Select | None
    is_unit: bool
    is_locked: bool
    ownership: Ownership | None
    # The refs of the neighbours that it can move past.
    above: str
    below: str


class Panel(ViewData, frozen=True, kw_only=True):
    size: SizeControl | None
    part: Part
    # How many options the data hides, and whether they are shown.
    hidden: int
    shows_hidden: bool
    # Set while it is unfolded.
    sheet: Datasheet | None
    shows_card: bool
    # A setting has none.
    foot: PanelFoot | None
    # Whether it is a setting that the list can do without.
    is_optional: bool


def ownership(node: Node, owned: Owned) -> Ownership | None:
    """None for what nobody owns, such as a setting or an empty detachment."""
    is_thing = not node.is_frame if node.role is DETACHMENT else node.unit is node
    if not (node.known and is_thing) or is_army_setting(node):
        return None
    return Ownership(entry=node.offer.id, name=node.name, count=str(owned.get(node.offer.id, "")))


def panel(report: Report, node: Node, view: ViewState, owned: Owned) -> Panel:
    assert node.part is not None
    is_unit = node.role is not DETACHMENT
    ways = pairings(report, node) if is_unit else []
    free = [way for way in ways if not way.checked]
    shows_free = view.ties or any(way.current for way in free)
    show_hidden = bool(view.hidden)
    controls = OptionControls(report, node, show_hidden)
    part = controls.part(node, "", [way for way in ways if way.checked])
    above, below = _neighbours(node)
    is_setting = is_army_setting(node)
    return Panel(
        is_optional=is_setting and not node.offer.minimums,
        size=controls.size(),
        part=part,
        hidden=controls.hidden,
        shows_hidden=show_hidden,
        sheet=datasheet(node) if view.card else None,
        shows_card=bool(view.card),
        foot=PanelFoot(
            ref=node.ref,
            id=dom_id(node.ref),
            name=node.name,
            label=node.part.label,
            notes=node.part.notes,
            pairs_freely=bool(free),
            free_pairings=[pairing_select(with_refusals(w, node)) for w in free if shows_free],
            homes=_homes(report, node) if is_unit else None,
            is_unit=is_unit and node.known,
            is_locked=node.ref in report.army.battle_plan.locked,
            ownership=ownership(node, owned),
            above=above,
            below=below,
        )
        if not is_setting
        else None,
    )


def _neighbours(node: Node) -> tuple[str, str]:
    assert node.parent
    siblings = node.parent.detachments
    if node.role is not DETACHMENT:
        siblings = [unit for unit in node.parent.children if unit.primary == node.primary]
    refs = ["", *(sibling.ref for sibling in siblings), ""]
    place = siblings.index(node)
    return refs[place], refs[place + 2]


def _homes(report: Report, unit: Node) -> Select | None:
    homes = (
        detachment
        for detachment in report.detachments
        if detachment is unit.detachment
        or (detachment.offer.book is unit.offer.book and is_offered(detachment, unit.primary))
    )
    return detachment_select("Detachment", homes, unit.detachment)
