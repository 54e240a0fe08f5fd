"""The sections of the battle plan, in the order of the page."""

from armybuilder.battle_plan.sections.allies import Allies
from armybuilder.battle_plan.sections.arrivals import Arrivals
from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.deployment import DeploymentSection
from armybuilder.battle_plan.sections.placement import Placement
from armybuilder.battle_plan.sections.possession import Possession
from armybuilder.battle_plan.sections.question import QuestionSection
from armybuilder.battle_plan.sections.shooting import Shooting
from armybuilder.battle_plan.sections.triggers import Triggers

SECTIONS: list[type[Section]] = [
    Arrivals,
    QuestionSection,
    Triggers,
    Possession,
    Placement,
    Allies,
    Shooting,
    DeploymentSection,
]
