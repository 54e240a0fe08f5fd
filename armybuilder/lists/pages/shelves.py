"""The catalogue pane."""

from dataclasses import dataclass

from armybuilder.lists.pages.view_state import ViewState, takes_units
from rules.catalogue.army_rules import AllyRule
from rules.catalogue.game import FactionHead
from rules.choices import catalogue
from rules.choices.pairings import Partner
from rules.evaluation.nodes import FORCE, Node
from rules.evaluation.report import Report

# With more factions than this, their detachments are shown one faction at a time.
_MOST_FACTIONS_AT_ONCE = 4


@dataclass(slots=True)
class Shelves:
    search: str
    # The detachment that units go to, if the pane is showing units.
    target: Node | None
    # The detachments that can take units, and the one that the Units tab leads to.
    targets: list[Partner]
    first_target: Node | None
    units: list[catalogue.Shelf]
    # Detachments, and the ref of what they would go under.
    detachments: list[catalogue.Shelf]
    parent: str
    hidden: int
    # True when the list has no points left.
    spent: bool
    factions: list[FactionHead]
    faction: str


def shelves(report: Report, view: ViewState, search: str, faction: str) -> Shelves:
    game, target, show_hidden = report.game, view.target(report), bool(view.hidden)
    units = catalogue.Catalogue([])
    parent = report.tree.root
    if target.role is FORCE:
        units = catalogue.units(report, target, search, show_hidden)
        # A detachment that has siblings under a parent offers more of them, as regiments do.
        holders = (n for n in (target, *target.ancestors()) if getattr(n.offer, "detachments", ()))
        parent = next(holders, parent)
    own = parent.faction
    few = len(game.factions) <= _MOST_FACTIONS_AT_ONCE
    faction = faction if faction in game.heads else own
    keys = _by_closeness(report, own) if few else [faction]
    detachments = catalogue.Catalogue([])
    if target.role is not FORCE or parent.role is FORCE or search:
        detachments = catalogue.detachments(report, parent, keys, search, show_hidden)
    targets = [f for f in report.forces if takes_units(f)]
    return Shelves(
        search=search,
        target=target if target.role is FORCE else None,
        targets=list(map(Partner, targets)),
        first_target=targets[0] if targets else None,
        units=units.shelves,
        detachments=detachments.shelves,
        parent=parent.ref,
        spent=report.limit is not None and report.points >= report.limit,
        hidden=units.hidden + detachments.hidden,
        factions=[]
        if few or (target.role is FORCE and parent.role is not FORCE)
        else game.factions,
        faction=faction,
    )


def _by_closeness(report: Report, own: str) -> list[str]:
    """The list's own faction, then those that can be its allies, then the rest."""
    allies = tuple(name for r in report.rules if isinstance(r, AllyRule) for name in r.allies)
    keys = [head.key for head in report.game.factions]
    return sorted(keys, key=lambda key: (key != own, not report.game.is_among(key, allies)))
