import os
from pathlib import Path

import pytest
from hypothesis import settings

from armybuilder.games.starters import install_starters, read_starter, starter_slugs
from rules.catalogue.game import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public game data and conformance specs, which is no part of the project."""
    folder = os.environ.get("ARMYBUILDER_SHARED")
    if not folder:
        pytest.skip("Set ARMYBUILDER_SHARED to the folder that holds corpus/ and conformance/.")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def starter_games():
    """The built-in games by slug, as the engine sees them. Needs no database."""
    return {slug: Game.from_data(read_starter(slug)) for slug in starter_slugs()}


@pytest.fixture
def starters(db):
    """A database with the built-in games published."""
    install_starters()
