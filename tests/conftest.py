import gc
import os
from pathlib import Path

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import settings

from armybuilder.backup import tables
from armybuilder.games import models
from armybuilder.games.starters import install_starters, read_starter, starter_slugs
from rules.catalogue.game import Game
from tests.community import Corpus
from tests.data_host import DataHost

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# As in the server: game data is millions of objects, which the collector need not keep walking.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Lets `-m database` pick the tests that are worth running on a second database."""
    for item in items:
        fixtures = {"db", "transactional_db", "live_server"}.intersection(item.fixturenames)
        if fixtures or item.get_closest_marker("django_db"):
            item.add_marker("database")
    _start_with_the_longest_browser_tests(items)


def _start_with_the_longest_browser_tests(items):
    """Those on community data would otherwise keep one worker busy after the rest have ended."""
    places = [n for n, item in enumerate(items) if "browser" in item.fixturenames]
    tests = sorted((items[n] for n in places), key=lambda item: "shared" not in item.fixturenames)
    for place, item in zip(places, tests, strict=True):
        items[place] = item


@pytest.fixture(scope="session")
def shared():
    """The folder of public game data and conformance specs, which is no part of the project."""
    folder = os.environ.get("ARMYBUILDER_SHARED")
    if not folder:
        pytest.skip("Set ARMYBUILDER_SHARED to the folder that holds corpus/ and conformance/.")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def corpus(shared, tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return Corpus(shared, own if worker_id == "master" else own.parent)


@pytest.fixture(scope="session")
def community(corpus):
    """Gives the game in one of the corpus's archives, by the archive's name."""
    return lambda name: corpus.games(name)[0]


@pytest.fixture
def data_host(settings, monkeypatch):
    """Where this test's site downloads games from. `offer` puts a repository there."""
    host = DataHost()
    settings.DATA_HOST = host.url
    # For a command that runs as a process.
    monkeypatch.setenv("ARMYBUILDER_DATA_HOST", host.url)
    monkeypatch.setenv("no_proxy", "*")
    yield host
    host.close()


@pytest.fixture(scope="session")
def starter_games():
    """The built-in games by slug, as the engine sees them. Needs no database."""
    return {slug: Game.from_data(read_starter(slug)) for slug in starter_slugs()}


@pytest.fixture(scope="session")
def starter_rows():
    """What installing the built-in games wrote the first time, by table."""
    return {}


@pytest.fixture
def starters(db, starter_rows):
    """A database with the built-in games published. Copying their rows beats installing them."""
    if models.Game.objects.exists():
        install_starters()
    elif not starter_rows:
        install_starters()
        ours = apps.get_app_config("games").get_models()
        starter_rows.update({t: list(tables.read_rows(t)) for t in ours if not t._meta.proxy})
    else:
        with transaction.atomic():
            for table, rows in starter_rows.items():
                if rows:
                    tables.write_rows(table, tables.columns_of(table), rows)
                    tables.advance_sequence(table)
