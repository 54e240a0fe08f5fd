"""The chaos rules on the community's data."""

import pytest

from armybuilder.games.starters import attachable_rules
from rules.catalogue.army_rules import TagRule
from rules.catalogue.data import walk_entries
from rules.catalogue.game import Game, GameData, GameInfo
from rules.formats.battlescribe.archive import read_archive
from rules.formats.battlescribe.unpack import read_files
from tests.starter.lists import check, codes, pick

FACTION = "Chaos Space Marines (1999)"


@pytest.fixture(scope="module")
def game(shared):
    files = read_files(shared / "corpus" / "games" / "40k-3e.zip")
    (read,) = read_archive({n: c for n, c in files.items() if ".gst" in n or "Chaos Space" in n})
    data = GameData(
        info=GameInfo(slug="community", name="Community"),
        system=read.system,
        factions=tuple(read.factions),
        rules=attachable_rules("chaos"),
    )
    return Game.from_data(data)


@pytest.fixture(scope="module")
def book(game):
    return game.book(game.faction(FACTION).key)


def test_every_name_is_in_the_data(book):
    units = {offer.name for offer in book.units.leaves}
    options = {entry.name for entry in walk_entries(book.faction.shared)}
    tags = [rule for rule in book.rules if isinstance(rule, TagRule)]
    assert tags
    assert {name for tag in tags for name in tag.units} <= units
    assert {name for tag in tags for name in tag.options} <= options


def test_the_tags_agree_with_the_datas_own_rule_names(book):
    for offer in book.units.leaves:
        rules = {item.name for part in offer.parts for item in part.info}
        gods = offer.traits.keys() & {"khorne", "nurgle", "slaanesh", "tzeentch"}
        summoned = "Summoned" in rules or offer.name == "Nurglings"
        assert ("summoned" in offer.traits, len(gods)) == (summoned, summoned), offer.name
        assert ("greater-daemon" in offer.traits) == ("Possession" in rules), offer.name


def test_every_character_that_is_no_daemon_is_a_host(book):
    """A character is a unit of one model on foot, or a model that can take the armoury's gifts."""

    def fights(offer):
        infos = (book.info(i.target) if i.target else i for p in offer.parts for i in p.info)
        columns = [{stat.name for stat in info.stats} for info in infos if info]
        return any({"WS", "Ld"} <= names for names in columns)

    def models(offer):
        for inner in offer.menu.leaves:
            yield from models(inner) if inner.kind == "unit" else [inner] * (inner.kind == "model")

    units = book.units.leaves
    daemons = {"summoned", "greater-daemon"}
    alone = [u for u in units if fights(u) and not daemons & u.traits.keys()]
    assert {u.name for u in alone if "host" not in u.traits} == {"Daemon Prince"}
    assert "Cypher" in {u.name for u in alone}
    for model in (model for unit in units for model in models(unit)):
        gifted = any(option.name == "Fleshy Curse" for option in model.menu.leaves)
        assert ("host" in model.traits) == gifted, model.name


def test_other_factions_are_left_alone(game):
    assert game.rules_for(game.faction("Chaos Space Marines (2002)").key) == ()


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([pick("Chaos Sorcerer")], {"leader-missing"}),
        ([pick("Mighty Champion"), pick("Bloodthirster")], set()),
        ([pick("Exalted Champion"), pick("Daemon Prince")], {"leader-conflict"}),
        ([pick("Kharn the Betrayer"), pick("Bloodthirster")], set()),
        ([pick("Daemon Prince"), pick("Bloodthirster"), pick("Cypher")], set()),
        ([pick("Fabius Bile"), pick("Daemon Prince")], set()),
        ([pick("Daemon Prince"), pick("Bloodthirster"), pick("Doomrider")], {"no-host"}),
        (
            [pick("Daemon Prince"), pick("Bloodthirster"), pick("Chaos Cultists", "Demogogue")],
            set(),
        ),
    ],
)
def test_leaders_and_hosts(game, units, expected):
    report = check(game, FACTION, {"name": "1-Standard Missions", "units": units})
    assert set(codes(report)) & {"leader-missing", "leader-conflict", "no-host"} == expected
