from tests.armybuilder.lists.conftest import start, stranger, tab  # noqa: F401
