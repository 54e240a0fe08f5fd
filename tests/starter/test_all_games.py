import pytest

from armybuilder.games.starters import FOLDER, read_starter, starter_slugs
from rules.catalogue.audit import audit
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from tests.starter.lists import check, own_codes, pick

pytestmark = pytest.mark.parametrize("slug", starter_slugs())

# A faction, a detachment that takes all its units, and a unit for Attached models to deploy in.
SETTINGS = {
    "chaos": ("Chaos Space Marines", "Standard Chart", "Chaos Sorcerer"),
    "epic": ("Space Marines", "Tactical", None),
    "vermin": ("Vermin Swarm", "Army", "Vermin Slaves"),
}


def alone(game, unit):
    faction, detachment, company = SETTINGS[game.info.slug]
    units = [unit, pick(company)] if company else [unit]
    return check(game, faction, {"name": detachment, "units": units}, limit=4000)


def units_of(game):
    return game.book(game.faction(SETTINGS[game.info.slug][0]).key).units.leaves


def test_the_data_has_no_loose_ends(slug):
    assert audit(read_starter(slug)) == []


def test_the_example_is_legal_and_close_to_its_limit(slug, starter_games):
    game = starter_games[slug]
    loaded = read_list((FOLDER / slug / "example.json").read_bytes(), lambda *_: game)
    report = evaluate(loaded.army, game)
    assert [*loaded.warnings, *report.problems] == []
    assert report.limit == game.info.usual_limit
    assert report.points * 100 >= report.limit * 99


def test_every_unit_is_legal_with_its_defaults(slug, starter_games):
    game = starter_games[slug]
    for offer in units_of(game):
        report = alone(game, pick(offer.name))
        assert own_codes(report, report.units[0]) == [], offer.name


def test_every_option_can_be_named_and_fits_its_limits(slug, starter_games):
    game = starter_games[slug]
    for offer in units_of(game):
        names = [option.name for option in offer.menu.leaves]
        assert len(names) == len(set(names)), offer.name
        for option in offer.menu.leaves:
            if option.kind != "model":
                report = alone(game, pick(offer.name, option.name))
                found = set(own_codes(report, report.units[0]))
                assert found <= {"unavailable"}, (offer.name, option.name)
                assert option in [child.offer for child in report.units[0].children]
