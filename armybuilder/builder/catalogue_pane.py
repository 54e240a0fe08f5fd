"""The catalogue pane."""

from django.utils.text import slugify
from msgspec.structs import replace

from armybuilder.builder.selects import Select, detachment_select
from armybuilder.builder.view_state import ViewState
from armybuilder.common.view_data import ViewData
from armybuilder.games.missing import Missing, missing_libraries
from armybuilder.lists.collection import Owned
from armybuilder.presenters.factions import incomplete_note
from rules.catalogue.army_rules import AllyRule
from rules.catalogue.game import FactionHead
from rules.choices import catalogue
from rules.choices.catalogue import Catalogue, CatalogueSection
from rules.choices.homes import homes_inside
from rules.numbers import Number
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report

# With more factions than this, their detachments are shown one faction at a time.
_MAX_FACTIONS_AT_ONCE = 4


class CatalogueRow(ViewData, frozen=True, kw_only=True):
    # The ref of the detachment that it would go in, and its key there.
    parent: str
    key: str
    # Set for a detachment.
    faction: str
    entry: str
    name: str
    points: Number
    taken: int
    # How many the player owns, if they have said.
    owned: int | None
    found_by: str
    unverified: str
    reason: str
    # True when that goes without saying: its section gives it, or the list has some already.
    echo: bool


class Section(ViewData, frozen=True, kw_only=True):
    id: str
    name: str
    # Why its faction is incomplete, and what bars several of its rows.
    note: str
    reason: str
    rows: list[CatalogueRow]


class CatalogueHead(ViewData, frozen=True, kw_only=True):
    search: str
    shows_units: bool
    # The detachment that the Units tab leads to, and the choice of those that take units.
    first_target: str
    targets: Select | None
    note: str
    # How many matches the data hides, and whether they are shown.
    hidden: int
    shows_hidden: bool
    # Whether the list has a limit to fit, and whether only what fits is shown.
    has_limit: bool
    shows_fitting: bool


class FactionChoice(ViewData, frozen=True, kw_only=True):
    heads: list[FactionHead]
    chosen: str
    missing: Missing


class CataloguePane(ViewData, frozen=True, kw_only=True):
    head: CatalogueHead
    units: list[Section]
    factions: FactionChoice | None
    detachments: list[Section]


def catalogue_pane(report: Report, view: ViewState, owned: Owned) -> CataloguePane:
    game, target, missing = report.game, view.target(report), missing_libraries(report.game)
    search, show_hidden, shows_units = view.q.strip(), bool(view.hidden), target.role is DETACHMENT
    few = len(game.factions) <= _MAX_FACTIONS_AT_ONCE
    faction = view.of if view.of in game.heads else report.army.faction
    left = report.limit - report.points if view.fits and report.limit is not None else None
    factions = None
    if not (few or shows_units):
        factions = FactionChoice(heads=game.factions, chosen=faction, missing=missing)

    def section(found: CatalogueSection, of_units: bool) -> Section:
        rows = [
            CatalogueRow(
                parent=target.ref if of_units else found.parent,
                key=item.key,
                faction="" if of_units else found.key,
                entry=item.entry,
                name=item.name,
                points=item.points,
                taken=item.taken,
                owned=owned.get(item.entry),
                found_by=item.found_by,
                unverified=item.unverified,
                reason=item.hidden or item.barred,
                echo=bool(
                    not item.hidden and item.barred and (item.taken or item.barred == found.reason)
                ),
            )
            for item in found.items
            if left is None or item.points <= max(left, 0)
        ]
        place = slugify(
            f"section-{found.key}" if of_units else f"faction-{found.key}-{found.parent}"
        )
        return Section(
            # With another id, a section that the player has closed is open while they search.
            id=f"{place}-found" if search else place,
            name=f"Detachments: {found.name}" if shows_units and not of_units else found.name,
            note="" if of_units or factions else incomplete_note(missing, found.key),
            reason=found.reason,
            rows=rows,
        )

    def sections(catalogues: list[Catalogue], of_units: bool) -> list[Section]:
        made = (section(each, of_units) for found in catalogues for each in found.sections)
        return [each for each in made if each.rows]

    units = [catalogue.units(report, target, search, show_hidden)] if shows_units else []
    parents = [node for node in report.detachments if getattr(node.offer, "detachments", ())]
    keys = _by_closeness(report) if few else [faction]
    detachments = [
        catalogue.detachments(
            report, parent, [faction] if parent.ref else keys, search, show_hidden
        )
        for parent in (*parents, report.tree.root)
        if search or not shows_units
    ]
    targets = [node for node in report.detachments if node.takes_units]
    return CataloguePane(
        head=CatalogueHead(
            search=search,
            shows_units=shows_units,
            first_target=targets[0].ref if targets else "",
            targets=_targets(targets, target) if shows_units else None,
            note=incomplete_note(missing, target.faction) if shows_units else "",
            hidden=sum(found.hidden for found in (*units, *detachments)),
            shows_hidden=show_hidden,
            has_limit=report.limit is not None,
            shows_fitting=left is not None,
        ),
        units=sections(units, True),
        factions=factions,
        detachments=sections(detachments, False),
    )


def _targets(targets: list[Node], current: Node) -> Select | None:
    select = detachment_select("Add to", targets, current)
    if select is None:
        return None
    anywhere = {node.ref for node in targets if homes_inside(node)}
    if len(anywhere) != 1:
        return select
    choices = [
        (ref, "Wherever it fits" if ref in anywhere else name) for ref, name in select.choices
    ]
    return replace(select, choices=choices)


def _by_closeness(report: Report) -> list[str]:
    """The list's own faction, then those that can be its allies, then the rest."""
    own = report.army.faction
    allies = tuple(name for r in report.rules if isinstance(r, AllyRule) for name in r.allies)
    keys = [head.key for head in report.game.factions]
    return sorted(keys, key=lambda key: (key != own, not report.game.is_among(key, allies)))
