"""The catalogue pane."""

from dataclasses import dataclass

from armybuilder.games.missing import Missing, missing_libraries
from armybuilder.presenters.view_state import ViewState, takes_units
from rules.catalogue.army_rules import AllyRule
from rules.catalogue.game import FactionHead
from rules.choices import catalogue
from rules.choices.pairings import Partner
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report

# With more factions than this, their detachments are shown one faction at a time.
_MAX_FACTIONS_AT_ONCE = 4


@dataclass(slots=True)
class CataloguePane:
    search: str
    # The detachment that units go to, if the pane is showing units.
    target: Node | None
    # The detachments that can take units, and the one that the Units tab leads to.
    targets: list[Partner]
    first_target: Node | None
    units: list[catalogue.CatalogueSection]
    detachments: list[catalogue.CatalogueSection]
    hidden: int
    # True when the list has no points left.
    spent: bool
    factions: list[FactionHead]
    faction: str
    missing: Missing


def catalogue_pane(report: Report, view: ViewState, search: str, faction: str) -> CataloguePane:
    game, target, show_hidden = report.game, view.target(report), bool(view.hidden)
    picking_units = target.role is DETACHMENT
    units = catalogue.Catalogue([])
    if picking_units:
        units = catalogue.units(report, target, search, show_hidden)
    own = report.army.faction
    few = len(game.factions) <= _MAX_FACTIONS_AT_ONCE
    faction = faction if faction in game.heads else own
    keys = _by_closeness(report, own) if few else [faction]
    parents = [
        detachment
        for detachment in report.detachments
        if getattr(detachment.offer, "detachments", ())
    ]
    detachments = [
        catalogue.detachments(
            report, parent, [faction] if parent.ref else keys, search, show_hidden
        )
        for parent in (*parents, report.tree.root)
        if search or not picking_units
    ]
    targets = [f for f in report.detachments if takes_units(f)]
    return CataloguePane(
        search=search,
        target=target if target.role is DETACHMENT else None,
        targets=list(map(Partner, targets)),
        first_target=targets[0] if targets else None,
        units=units.sections,
        detachments=[section for found in detachments for section in found.sections],
        spent=report.limit is not None and report.points >= report.limit,
        hidden=sum(found.hidden for found in (units, *detachments)),
        factions=[] if few or picking_units else game.factions,
        faction=faction,
        missing=missing_libraries(game),
    )


def _by_closeness(report: Report, own: str) -> list[str]:
    """The list's own faction, then those that can be its allies, then the rest."""
    allies = tuple(name for r in report.rules if isinstance(r, AllyRule) for name in r.allies)
    keys = [head.key for head in report.game.factions]
    return sorted(keys, key=lambda key: (key != own, not report.game.is_among(key, allies)))
