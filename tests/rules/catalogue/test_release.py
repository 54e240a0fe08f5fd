import json
import zlib
from decimal import Decimal

import pytest

from armybuilder.games.starters import read_starter
from rules.catalogue.data import Entry
from rules.catalogue.release import (
    digest,
    pack_game,
    read_manifest,
    to_plain,
    unpack_game,
    unpack_rules,
)
from rules.errors import InputError


def test_a_game_comes_back_from_its_blobs():
    blobs, data = {}, read_starter("epic")
    manifest = to_plain(pack_game(data, blobs.__setitem__))
    assert unpack_game(read_manifest(manifest), blobs.__getitem__) == data


def test_equal_data_has_one_hash():
    one = Entry(id="a", costs={"x": Decimal("1.50"), "y": 2})
    same = Entry(id="a", kind="UPGRADE".lower(), costs={"y": Decimal(2), "x": Decimal("1.5")})
    assert digest(one) == digest(same) != digest(Entry(id="a"))


def test_a_later_schema_is_refused():
    with pytest.raises(InputError, match="newer Army Builder"):
        read_manifest({"schema": 2})


def test_a_shooting_rule_that_was_stored_without_its_columns_has_the_usual_ones():
    stored = {"rules": [{"kind": "shooting", "id": "s", "name": "Shooting", "aim_stat": "BS"}]}
    (rule,) = unpack_rules(zlib.compress(json.dumps(stored).encode())).rules
    assert (rule.aim_stat, rule.health_stat, rule.direct_hit) == ("BS", "Health", "Direct Hit")
