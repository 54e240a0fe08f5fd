"""Game data that is refused, and what fuzzing has found."""

import pytest

from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData
from rules.errors import InputError
from rules.formats.battlescribe.archive import read_archive
from rules.formats.battlescribe.unpack import read_files
from rules.formats.game_file import read_game
from tests.battlescribe_files import catalogue, system, zipped
from tests.rules.xml_games import (
    band,
    conditions,
    game,
    group,
    link,
    modifier,
    said,
    shared,
    unit,
    when,
)


def test_a_cut_off_file_is_found_before_any_is_read():
    steps = []
    with pytest.raises(InputError, match=r"z\.cat cannot be read: the XML is broken or cut off"):
        read_archive({"a.gst": system(), "z.cat": catalogue()[:-9]}, steps.append)
    assert steps == []


def test_a_cycle_is_found_before_the_other_files_are_read():
    box = shared(group("Box", link("again", "Box")))
    cyclic, steps = catalogue(more=f"<{box.container}>{box}</{box.container}>"), []
    with pytest.raises(InputError, match="Orcs has a cycle of links: Box > again > Box"):
        read_archive({"a.gst": system(), "z.cat": cyclic}, steps.append)
    assert steps == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_bytes_decide_the_encoding_and_not_the_declaration(encoding):
    [found] = read_archive({"a": system("Khârn’s").decode().encode(encoding)})
    assert found.system.name == "Khârn’s"


@pytest.mark.parametrize(
    ("files", "tags", "most"), [(1, 10**6, "1,000,000"), (7, 900_000, "6,000,000")]
)
def test_too_much_markup(files, tags, most):
    content = catalogue(more="<a/>" * tags)
    with pytest.raises(InputError, match=f"{most} tags and attributes"):
        read_archive({f"{number}.cat": content for number in range(files)})


def test_too_many_members(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({f"{number}/": b"" for number in range(20_001)}))
    with pytest.raises(InputError, match="20,000 members"):
        read_files(tmp_path / "a.zip")


def test_too_much_yaml():
    with pytest.raises(InputError, match="200,000 lines and commas"):
        read_game({"game.yaml": b"- a\n" * 200_001})


@pytest.mark.parametrize(
    ("groups", "links", "cause"), [(60, 1, "100 levels"), (20, 2, "50,000 choices")]
)
@pytest.mark.parametrize("order", [list, reversed])
def test_links_that_run_away(groups, links, cause, order):
    chain = [
        shared(group(f"g{n}", *(link(f"l{n}-{k}", f"g{n + 1}") for k in range(links))))
        for n in range(groups)
    ]
    rules = game(*order(chain))
    with pytest.raises(InputError, match=cause):
        refuse_cycles(
            GameData(info=rules.info, system=rules.system, factions=(rules.load("orcs"),))
        )


def test_a_condition_group_of_an_unknown_type_is_reported():
    dearer = modifier("increment", "pts", 5, conditions("perhaps", when("atLeast", of="Boss")))
    report = band(game(unit("Boss", dearer, pts=10)), "Boss")
    assert (report.points, said(report)[0][0]) == (10, "unchecked-rule")
