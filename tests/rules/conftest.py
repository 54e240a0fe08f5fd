"""Each fixture takes the contents of a list in a built-in game, and gives its report."""

import pytest

from tests.starter.lists import check, pick


@pytest.fixture
def chaos_list(starter_games):
    return lambda *units, **more: check(
        starter_games["chaos"], "Chaos Space Marines", pick("Standard Chart", units=units), **more
    )


@pytest.fixture
def vermin_list(starter_games):
    return lambda *units, **more: check(
        starter_games["vermin"], "Vermin Swarm", pick("Army", units=units), **more
    )


@pytest.fixture
def epic_list(starter_games):
    return lambda *detachments, faction="Space Marines", **more: check(
        starter_games["epic"], faction, *detachments, **more
    )
