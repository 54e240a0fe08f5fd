"""Seeded random games that are small enough to enumerate, each with a list that may be illegal."""

import json
import random

from rules.catalogue.game import Game
from rules.editing import arranging
from rules.evaluation.evaluator import evaluate
from rules.formats.game_file import read_game
from tests.starter.lists import check, pick


def small_list(seed):
    """Two seeds in three have one chart of slots. The third has detachments, with allies."""
    dice = random.Random(seed)
    return (_chart_list if seed % 3 else _allied_list)(dice)


def with_limit(report, limit):
    return evaluate(arranging.set_limit(report.army, "pts", limit), report.game)


def _game(system, rules, *factions):
    files = {"game.yaml": {"format": 1, "name": "Small", "system": system, "rules": rules}}
    files |= {f"{place}.yaml": faction for place, faction in enumerate(factions)}
    texts = {name: json.dumps(content).encode() for name, content in files.items()}
    return Game.from_data(read_game(texts))


def _sometimes(dice, chance, **keys):
    return keys if dice.random() < chance else {}


def _chart_list(dice):
    def priced(name, least, most, **more):
        return {"name": name, "points": dice.randint(least, most), **more}

    banner = priced("Banner", 2, 9, max=1, per_army=1)
    weapons = [priced("Sword", 0, 3), priced("Axe", 4, 12)]
    wargear = dice.choice(
        [
            [{"group": "Weapon", "min": 1, "max": 1, "default": "Sword", "options": weapons}],
            [priced("Mark", 1, 9, max=1), priced("Gift", 3, 15, max=1, only_with="Mark")],
            [priced("Mark", 1, 9, max=1), priced("Gift", 3, 15, max=1, not_with="Mark")],
            [{"use": "Banner"}],
        ]
    )
    extra = dice.choice([{"use": "Banner"}, {"name": "Bows", "points_per_model": 2, "max": 1}])
    rank = priced("Rank", 1, 9, max=1, traits="Leader")
    units = [
        priced("Chief", 20, 40, slot="Hero", traits=["Leader", "Host"], options=wargear),
        priced("Seer", 15, 35, slot="Hero", **_sometimes(dice, 0.5, options=[rank])),
        {
            "name": "Squad",
            "slot": "Core",
            "size": f"2-{dice.randint(3, 4)}",
            "models": [priced("Grunt", 7, 11), priced("Champion", 12, 18, max=1, traits="Host")],
            **_sometimes(dice, 0.5, options=[extra]),
        },
        priced("Pack", 15, 35, slot=dice.choice(["Core", "Rare"]), traits="Summoned")
        | _sometimes(dice, 0.3, per_army=1)
        | _sometimes(dice, 0.3, **{dice.choice(["only_with", "not_with"]): "Seer"}),
        priced("Fiend", 25, 45, slot="Rare", traits="Possessor", per_army=1),
    ]
    slots = [
        {"trait": "Hero", "max": dice.choice([1, 2, "40%", "50%"])},
        {"trait": "Core", **dice.choice([{"min": 1, "max": 2}, {"min": "25%"}, {"min": 2}])},
        {"trait": "Rare", "max": dice.choice([1, 2, "35%"])},
    ]
    system = {
        "traits": ["Hero", "Core", "Rare", "Leader", "Host", "Summoned", "Possessor"],
        "detachments": [{"name": "Band", "slots": slots, "max": 1}],
    }
    rules = [
        {"kind": "leader", "name": "One leader", "trait": "Leader", "title": "Leader"},
        {"kind": "reserve", "name": "Summoning", "trait": "Summoned", "rolls": [4, 3]},
        {"kind": "possession", "name": "Possession", "trait": "Possessor", "host": "Host"},
    ]
    game = _game(system, rules, {"name": "Orcs", "units": units, "shared": [banner]})

    def taken(unit):
        offered = [o.get("name") or o.get("use") or "Axe" for o in unit.get("options", ())]
        offered += ["Champion"] if "models" in unit else []
        size = {"size": dice.choice([1, 2, 3, 3, 4, 5])} if "models" in unit else {}
        return pick(unit["name"], *(name for name in offered if dice.random() < 0.5), **size)

    chosen = dice.choices(units, [3, 1, 4, 2, 2], k=dice.randint(1, 4))
    band = pick("Band", units=[taken(unit) for unit in chosen])
    return check(game, "Orcs", band, limit=dice.randint(45, 125))


def _allied_list(dice):
    def troops(name, squads, **more):
        squad = {"name": f"{name} Squad", "count": squads, "traits": {"Load": 1}}
        return {"name": name, "points": dice.randint(20, 45), "squads": squad, **more}

    ship = {"name": "Ship", "count": 1, "traits": {"Room": dice.randint(2, 4)}}
    flyer = {"name": "Flyer", "points": dice.randint(15, 25), "traits": "Flies", "squads": ship}
    system = {
        "traits": ["Command", "Flies", "Room", "Load", "Barred"],
        "units": [{"name": "Captain", "slot": "Command", "points": dice.randint(4, 15)}],
    }
    system["units"][0] |= _sometimes(dice, 0.7, per_army=1)
    rules = [
        {
            "kind": "allies",
            "name": "Allies",
            "allies": "Guests",
            "hosts": "Hosts",
            "trait_title": "Creed",
            "barred": "Barred",
            "share": dice.choice(["1/3", "1/2", "3/4"]),
            "base": dice.choice(["limit", "limit", "total"]),
        },
        {
            "kind": "transport",
            "name": "Transport",
            "carrier": "Flies",
            "holds": [{"name": "squads", "capacity": "Room", "load": "Load"}],
        },
        {"kind": "reserve", "name": "Late", "allies": "Guests", "rolls": [5, 4]},
    ]
    hosts = [troops("Guard", 2, slots=[{"Command": "0-1"}]), troops("Tanks", 3)]
    guests = [troops("Raiders", 1), troops("Riders", 2), flyer | {"per_army": 1}]
    guests[1] |= _sometimes(dice, 0.2, traits="Barred")
    creeds = ["Red", "Blue"]
    game = _game(
        system,
        rules,
        {"name": "Hosts", "detachments": hosts},
        {"name": "Guests", "traits": creeds, "detachment_traits": creeds, "detachments": guests},
    )
    own = [
        pick("Guard", units=["Captain"] * dice.choice([0, 0, 1, 1, 2]))
        for _ in range(dice.randint(0, 2))
    ]
    allies = [
        pick(name, faction="Guests", **_sometimes(dice, 0.85, trait=dice.choice([*creeds, "Red"])))
        for name in ("Raiders", "Riders", "Flyer")
        if dice.random() < 0.65
    ]
    report = check(game, "Hosts", *own, *allies, limit=dice.randint(60, 125))
    army = report.army
    for detachment in army.detachments[:-1] if allies and allies[-1]["name"] == "Flyer" else ():
        if dice.random() < 0.4:
            army = arranging.relate(army, "carried_by", detachment.ref, army.detachments[-1].ref)
    return evaluate(army, game)
