from decimal import Decimal

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.games.starters import attachable_rules, read_starter, starter_slugs
from rules.catalogue.data import Entry, Faction
from rules.catalogue.game import GameData, GameInfo
from rules.catalogue.logic import Condition, Modifier
from rules.catalogue.release import digest, pack_game
from rules.errors import InputError
from rules.formats.game_file import document, is_export, read_game, write_game, writer

ODD = ["", "null", "~", "<<", "No", "010", "- a", "a: b #c", " a\n", "a\r\n\x85b\u2028", "\1\ufeff"]


def release(data):
    return digest(pack_game(data, lambda name, blob: None))


def round_trip(data):
    files = dict(write_game(data))
    assert release(read_game(files)) == release(data)
    return files


@pytest.mark.parametrize("slug", starter_slugs())
def test_built_in_games(slug):
    assert is_export(round_trip(read_starter(slug)))


def test_a_game_written_by_hand_is_no_export():
    assert not is_export({"game.yaml": b"format: 1\nname: Mine"})


@settings(max_examples=40)
@given(st.text().filter(lambda text: "\0" not in text) | st.text(" \n\t:#-'\"a,|\xa0"))
def test_any_text_in_any_place(text):
    round_trip(game_of(text))


@pytest.mark.parametrize("text", [*ODD, "game", "x" * 300], ids=ascii)
def test_text_that_yaml_reads_specially(text):
    round_trip(game_of(text))


def test_a_nul_is_refused_as_postgresql_cannot_store_it():
    with pytest.raises(InputError, match="cannot have a NUL"):
        round_trip(game_of("a\0b"))


def game_of(text):
    modifier = Modifier(type=text, join=text, conditions=(Condition(type=text, min=0),))
    unit = Entry(
        id=text, name=text, costs={text: Decimal("-0.5")}, modifiers=(modifier,), extra={text: text}
    )
    factions = tuple(
        Faction(key=key, id=text, name=text, units=(unit, unit), detachment_traits=(text,))
        for key in (f"z{text}", text, f"a{text}")
    )
    info = GameInfo(slug="My_Game", name=text or "Game", description=text, usual_limit=0)
    return GameData(info=info, system=factions[0], factions=factions)


def test_what_is_too_long_for_one_file_goes_on_in_others(monkeypatch):
    for module in (document, writer):
        monkeypatch.setattr(module, "MAX_VALUES", 60)
    units = tuple(Entry(id=str(number)) for number in range(700))
    long = Faction(key="long", id="long", name="Long", units=units, shared=units[:3])
    files = round_trip(GameData(info=GameInfo(slug="a", name="A"), system=long, factions=(long,)))
    assert {"system-10.yaml", "factions/long-10.yaml"} < files.keys()
    del files["factions/long.yaml"]
    with pytest.raises(InputError, match="No file has the line “key: long”"):
        read_game(files)


def test_community_data_with_attached_rules(corpus):
    (whole,) = corpus.data("40k-3e")
    data = msgspec.structs.replace(whole, factions=whole.factions[::-8])
    round_trip(msgspec.structs.replace(data, rules=attachable_rules("chaos")))
