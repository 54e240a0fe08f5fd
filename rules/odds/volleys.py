"""The volley that a list's shooting settings describe."""

from dataclasses import dataclass

from rules.army.battle_plan import Defence, ShootingPlan
from rules.errors import InputError
from rules.odds.shooting import OwnSide
from rules.odds.weapons import Weapon, defence_of, find_weapons
from rules.tree.nodes import Node
from rules.tree.report import Report


@dataclass(frozen=True, slots=True)
class ShootingScene:
    """The settings' refs as units. One that has left the list is passed over."""

    shooter: Node
    weapon: Weapon
    engaged: tuple[Node, ...]
    scapegoat: Node

    @property
    def own(self) -> list[Node]:
        """Every unit that the volley may hurt on the player's side, the shooter last."""
        others = dict.fromkeys((*self.engaged, self.scapegoat))
        return [*(unit for unit in others if unit is not self.shooter), self.shooter]


def find_scene(report: Report, plan: ShootingPlan) -> ShootingScene:
    weapons = find_weapons(report)
    if not weapons:
        raise InputError("No unit in this list has a weapon with stats to shoot by.")
    own = [pair for pair in weapons if pair[0].ref == plan.unit] or weapons
    shooter, weapon = next((pair for pair in own if pair[1].name == plan.weapon), own[0])
    others = [unit for unit in report.units if unit is not shooter]
    scapegoat = next((u for u in others if weapon.boost and u.ref == plan.scapegoat), shooter)
    return ShootingScene(
        shooter, weapon, tuple(u for u in others if u.ref in plan.friends), scapegoat
    )


def entered_defence(unit: Node, scene: ShootingScene, plan: ShootingPlan) -> Defence:
    """What the player has entered for one of their units."""
    if unit is scene.shooter:
        return plan.crew
    unengaged = plan.scapegoat_defence if unit.ref == plan.scapegoat else Defence()
    return plan.friends.get(unit.ref, unengaged)


def own_side(scene: ShootingScene, plan: ShootingPlan) -> OwnSide:
    rule = scene.weapon.rule
    return OwnSide(
        {u.ref: defence_of(u, rule, entered_defence(u, scene, plan)) for u in scene.own},
        crew=scene.shooter.ref,
        scapegoat=scene.scapegoat.ref,
        engaged=tuple(unit.ref for unit in scene.engaged),
    )
