from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, connections


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's journal")
def test_commands_that_start_together_all_open_a_new_database(tmp_path):
    site, together = connections["default"], Barrier(3)

    def journal_mode(path):
        own = type(site)(site.settings_dict | {"NAME": path})
        together.wait()
        try:
            with own.cursor() as cursor:
                return cursor.execute("PRAGMA journal_mode").fetchone()[0]
        finally:
            own.close()

    with ThreadPoolExecutor(3) as pool:
        for number in range(25):
            assert set(pool.map(journal_mode, [tmp_path / f"{number}.sqlite3"] * 3)) == {"wal"}
