import pytest

from armybuilder.games.models import Blob, Release
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import current_games, find_game, open_release
from rules.errors import InputError
from tests import factories
from tests.factories import FactionFactory, GameFactory, ReleaseFactory, UnitFactory

pytestmark = pytest.mark.django_db


def price(game, unit):
    return game.load(unit.faction.key).units[0].costs["pts"]


@pytest.fixture
def unit():
    unit = UnitFactory(points=10, faction__name="Orcs", faction__game__name="Big Game")
    FactionFactory(game=unit.faction.game)
    publish(unit.faction.game)
    return unit


def reprice(unit, points):
    unit.costs = {"pts": points}
    unit.save()


def test_an_edit_waits_for_publishing_and_leaves_the_old_release(unit):
    game = unit.faction.game
    first, blobs = game.current_release, Blob.objects.count()
    reprice(unit, 12)
    assert unpublished_changes(game) == ["Orcs"]
    assert price(find_game(game.slug), unit) == 10
    assert publish(game).number == 2
    assert unpublished_changes(game) == []
    assert price(find_game(game.slug), unit) == 12
    assert price(find_game(game.slug, first.pk), unit) == 10
    assert Blob.objects.count() == blobs + 1


def test_an_unchanged_or_restored_draft_makes_no_release(unit):
    game = unit.faction.game
    first = game.current_release
    unit.save()
    assert unpublished_changes(game) == []
    assert publish(game) == first
    reprice(unit, 12)
    publish(game)
    reprice(unit, 10)
    assert publish(game) == first
    assert Release.objects.count() == 2


def test_a_release_cannot_be_saved_again():
    with pytest.raises(TypeError, match="never changes"):
        ReleaseFactory().save()


def test_factions_load_when_needed_and_then_need_no_query(unit, django_assert_num_queries):
    release = unit.faction.game.current_release
    game = open_release(release)
    with django_assert_num_queries(1):
        game.book(unit.faction.key)
    with django_assert_num_queries(0):
        assert price(open_release(release.pk), unit) == 10
    assert game.release == release.pk


def test_a_game_is_found_by_name_and_an_unknown_release_gives_the_current_one(unit):
    current = unit.faction.game.current_release_id
    assert find_game(" big  GAME", "no-such-release").release == current
    assert find_game("Big Game", ReleaseFactory().pk).release == current


def test_an_unknown_game_names_the_installed_ones(starters):
    with pytest.raises(InputError, match=r"“chess”.*chaos.*import-data"):
        find_game("chess")


def test_current_games_are_as_published_with_built_in_ones_first(
    starters, django_assert_num_queries
):
    game = ReleaseFactory(game__name="A game").game
    game.name = "Not yet"
    game.save()
    GameFactory(name="Never published")
    with django_assert_num_queries(1):
        games = current_games()
        assert [bool(each.example) for each in games] == [True, True, True, False]
        assert games[-1].name == "A game"


def test_every_kind_of_row_reaches_the_release():
    slot = factories.SlotFactory()
    faction = slot.detachment.faction
    option = factories.OptionFactory(parent__faction=faction, parent__slot=faction.trait_set.get())
    factories.LeaderRuleFactory(game=faction.game)
    book = open_release(publish(faction.game)).book(faction.key)
    (unit,) = book.units.leaves
    assert list(book.detachments[0].slots) == [unit.primary]
    assert [offer.name for offer in unit.menu.leaves] == [option.name]
    assert [rule.name for rule in book.rules] == ["Leader"]
