import pytest

from tests.rules.tracker.games import Game
from tests.starter.lists import pick


@pytest.fixture
def chaos(chaos_list):
    """Three hosts, which roll in the order Sorcerer, champion, Lord."""
    squad = pick("Chaos Space Marines", pick("Aspiring Champion", "Power Fist"), "Chaos Rhino")
    names = ("Chaos Lord", "Chaos Sorcerer", "Bloodthirster", "Keeper of Secrets")
    packs = ("Bloodletters", "Flesh Hounds", "Plaguebearers")
    return Game(chaos_list(*map(pick, names), squad, *map(pick, packs)))


def ally(name, **more):
    return pick(name, **{"faction": "Cursed Founding", "trait": "Berserkers"} | more)


@pytest.fixture
def epic(epic_list):
    assault = ally("Assault", carried_by="hawk", units=[pick("Commander")])
    return Game(epic_list(pick("Tactical"), ally("Thunderhawk", ref="hawk"), assault))
