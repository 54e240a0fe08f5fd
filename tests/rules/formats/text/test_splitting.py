from pathlib import Path

import pytest

from armybuilder.games import starters
from armybuilder.games.starters import starter_slugs
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list, write_list
from rules.formats.lists import export
from rules.formats.text.splitting import split_lists
from rules.formats.text.write import STYLES, write_text

FOLDER = Path(starters.__file__).parent / "starter"

SWARM = "Vermin Swarm\n235 - Vermin Senator, General\n365 - 50 Vermin Legionaries, Musician"


@pytest.fixture
def split(starter_games):
    return lambda text, slug="vermin", limit=600: split_lists(text, starter_games[slug], limit)


@pytest.fixture
def example(starter_games):
    def report(slug):
        game = starter_games[slug]
        content = (FOLDER / slug / "example.json").read_bytes()
        return evaluate(read_list(content, lambda *_: game).army, game)

    return report


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n\r\n"])
@pytest.mark.parametrize("slug", starter_slugs())
def test_every_style_is_cut_between_lists_and_never_inside_one(split, example, slug, gap):
    report = example(slug)
    texts = [write_text(report, style).strip() for style in STYLES]
    texts += [write_list(report.army, report.game).strip(), export(report, "ros").decode().strip()]
    for first in texts:
        for second in texts:
            pieces = split(first + gap + second, slug, report.limit)
            assert [piece.text for piece in pieces] == [first, second]


@pytest.mark.parametrize(
    "between", ["\n\n", "\n600\n", "\n\n-----\n\n", "\n600\n\n=====\n", "\n```\n```\n", "\f"]
)
def test_marks_between_lists_make_no_lists(split, between):
    pieces = split(between.join([SWARM] * 3))
    assert [piece.text.count("Senator") for piece in pieces] == [1, 1, 1]


def test_a_name_goes_with_the_list_below_it(split):
    pieces = split(f"Player: One\n{SWARM}\nPlayer: Two\n{SWARM}\n\nThree\n\n{SWARM}")
    assert [(piece.line, piece.label) for piece in pieces] == [(1, "One"), (5, "Two"), (10, "")]
    assert [piece.text for piece in pieces] == [SWARM, SWARM, f"Three\n\n{SWARM}"]


def test_a_total_ends_a_list_even_if_the_next_names_no_faction(split):
    assert len(split(f"{SWARM}\n600\n\n{SWARM.replace('Vermin Swarm', 'Rats')}")) == 2


def test_links_take_the_words_beside_or_above_them(split):
    pieces = split(
        f"One: http://a/s/1\nTwo\n<http://a/s/2>\n{SWARM}\nCreated with X (https://x.example)\n"
        "a/s/3, a/s/4"
    )
    links = [(piece.label, piece.text) for piece in pieces if piece.is_link]
    assert links == [
        ("One", "http://a/s/1"),
        ("Two", "http://a/s/2"),
        ("", "a/s/3,"),
        ("", "a/s/4"),
    ]
    assert len(pieces) == 5


@pytest.mark.parametrize("last", ["Rat Swarm", "200"])
def test_a_link_takes_no_line_from_the_list_above_it(split, last):
    assert split(f"{SWARM}\n{last}\n\nhttp://a/s/1")[0].text == f"{SWARM}\n{last}"


def test_an_events_pack_is_cut_where_its_blank_lines_are(split, shared):
    text = (shared / "corpus/text/t9a-events.txt").read_text("utf-8")
    assert [piece.text for piece in split(text, limit=4000)] == text.strip().split("\n\n")
