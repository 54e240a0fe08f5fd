"""The sections of the battle plan, in the order of the page."""

from armybuilder.lists.plan.allies import Allies
from armybuilder.lists.plan.arrivals import Arrivals
from armybuilder.lists.plan.placement import Placement
from armybuilder.lists.plan.possession import Possession
from armybuilder.lists.plan.postings import Postings
from armybuilder.lists.plan.question import Asking
from armybuilder.lists.plan.section import Section
from armybuilder.lists.plan.shooting import Shooting
from armybuilder.lists.plan.triggers import Triggers

SECTIONS: list[type[Section]] = [
    Arrivals,
    Asking,
    Triggers,
    Possession,
    Placement,
    Allies,
    Shooting,
    Postings,
]
