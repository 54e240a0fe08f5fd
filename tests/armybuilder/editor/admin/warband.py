"""A small game with one of each thing that can have a limit, and lists that hold some of each."""

import json

from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from tests.factories import (
    DetachmentFactory,
    FactionFactory,
    OptionFactory,
    SlotFactory,
    TraitFactory,
    UnitFactory,
)

# Of all that is counted, so each is 1% of the limit.
PRICE = 10
LIMIT = 1000


class Warband:
    def __init__(self):
        self.faction = faction = FactionFactory(name="Orcs")
        core, self.trait = (TraitFactory(faction=faction, name=n) for n in ("Core", "Fierce"))
        self.band = DetachmentFactory(faction=faction, name="Band")
        self.slot = SlotFactory(detachment=self.band, trait=core)
        self.detachment = DetachmentFactory(faction=faction, name="Raid", costs={"pts": PRICE})

        def unit(name, points=PRICE, **more):
            return UnitFactory(faction=faction, name=name, points=points, **more)

        def option(parent, name, points=PRICE, **more):
            return OptionFactory(parent=parent, faction=faction, name=name, points=points, **more)

        self.unit, self.mob = unit("Troll"), unit("Mob", 0)
        unit("Grot")
        for name in ("Boyz", "Archers"):
            unit(name, slot=core)
        for name in ("Wolf", "Boar"):
            unit(name, traits=[{"target": self.trait.data_id}])
        self.option = option(self.mob, "Banner")
        self.model = option(self.mob, "Orc", kind="model")
        self.group = option(self.mob, "Weapons", kind="group", costs={})
        for name in ("Axe", "Spear"):
            option(self.group, name)
        self.shared_unit = option(None, "Giant", shared=True, kind="unit")
        self.linked_unit = unit("", kind="link", target=self.shared_unit.data_id, costs={})
        self.shared_option = option(None, "Drum", shared=True)
        target = self.shared_option.data_id
        self.linked_option = option(self.mob, "", kind="link", target=target, costs={})
        option(unit("Camp", 0), "", kind="link", target=target, costs={})

    def publish(self):
        publish(self.faction.game)

    def codes(self, detachments):
        # With its id, a detachment is read as it is written, and gains no unit that it lacks.
        ids = {"Band": self.band.data_id, "Raid": self.detachment.data_id}
        detachments = [each | {"id": ids[each["name"]]} for each in detachments]
        army = {"format": 1, "game": self.faction.game.slug, "faction": "Orcs", "limit": LIMIT}
        loaded = read_list(json.dumps(army | {"detachments": detachments}).encode(), find_game)
        problems = evaluate(loaded.army, loaded.game).problems
        return {problem.code for problem in problems}


_UNITS = {
    "unit": ["Troll"],
    "linked_unit": ["Giant"],
    "trait": ["Wolf", "Boar"],
    "slot": ["Boyz", "Archers"],
}
_OPTIONS = {
    "option": ["Banner"],
    "model": ["Orc"],
    "linked_option": ["Drum"],
    "group": ["Axe", "Spear"],
}


def _parts(number, count):
    return [(number + place) // count for place in range(count)]


def band(units):
    return {"name": "Band", "units": units}


def _units(thing, number, mobs=1):
    """Units that hold `number` of the thing between them."""
    if thing in _UNITS:
        names = _UNITS[thing]
        return [{"name": names[n % len(names)]} for n in range(number)]
    names = _OPTIONS[thing]
    counts = (zip(names, _parts(part, len(names)), strict=True) for part in _parts(number, mobs))
    return [{"name": "Mob", "options": [{"name": n, "count": c} for n, c in its]} for its in counts]


def holding(thing, place, number, elsewhere, filled_to=0):
    """A list with `number` of a thing in one place, and `elsewhere` in a second place like it.

    Other units fill each detachment, or else the army, up to `filled_to` picks.
    """

    def filler(taken):
        return [{"name": "Grot", "count": filled_to - taken}] if filled_to else []

    if thing == "detachment":
        return [band(filler(number)), *[{"name": "Raid"}] * number]
    if place == "unit":
        return [band(_units(thing, number) + _units(thing, elsewhere))]
    if place == "detachment":
        return [band(_units(thing, n, mobs=2) + filler(n)) for n in (number, elsewhere)]
    first, second = _parts(number, 2)
    return [band(_units(thing, first) + filler(number)), band(_units(thing, second))]
