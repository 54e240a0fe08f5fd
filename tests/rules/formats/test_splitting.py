import json
import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from armybuilder.games import starters
from armybuilder.games.starters import starter_slugs
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list, write_list
from rules.formats.lists import export, read_any, several_lists
from rules.formats.splitting import split_lists
from rules.formats.text.write import STYLES, write_text

FOLDER = Path(starters.__file__).parent / "starter"

SWARM = "Vermin Swarm\n235 - Vermin Senator, General\n365 - 50 Vermin Legionaries, Musician"


@pytest.fixture
def split(starter_games):
    return lambda text, slug="vermin": split_lists(text, lambda: [starter_games[slug]], True)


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
            pieces = split(first + gap + second, slug)
            assert [piece.text for piece in pieces] == [first, second]


@pytest.mark.parametrize("style", STYLES)
def test_the_verdict_of_an_illegal_list_stays_with_it(split, example, style):
    legal = example("vermin")
    army = replace(legal.army, limits=dict.fromkeys(legal.army.limits, 500))
    texts = [write_text(report, style).strip() for report in (evaluate(army, legal.game), legal)]
    assert "Illegal: " in texts[0]
    assert [piece.text for piece in split("\n\n".join(texts))] == texts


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
        ("", "a/s/3"),
        ("", "a/s/4"),
    ]
    assert len(pieces) == 5


@pytest.mark.parametrize("last", ["Rat Swarm", "200"])
def test_a_link_takes_no_line_from_the_list_above_it(split, last):
    assert split(f"{SWARM}\n{last}\n\nhttp://a/s/1")[0].text == f"{SWARM}\n{last}"


def test_an_events_pack_is_cut_where_its_blank_lines_are(split, shared):
    text = (shared / "corpus/text/t9a-events.txt").read_text("utf-8")
    assert [piece.text for piece in split(text)] == text.strip().split("\n\n")


def test_each_link_on_a_line_has_its_own_name(split):
    for text in ("Ann: http://a/s/1, Bob: http://a/s/2", "http://a/s/1 (Ann) http://a/s/2 (Bob)"):
        found = [(piece.label, piece.text) for piece in split(text)]
        assert found == [("Ann", "http://a/s/1"), ("Bob", "http://a/s/2")]


def test_a_player_whose_list_is_not_understood_keeps_a_piece(split):
    pieces = split(f"Player: A\nto follow\nPlayer: B\n{SWARM}\nPlayer: C\nlost it")
    assert [(piece.label, piece.text) for piece in pieces] == [
        ("A", "to follow"),
        ("B", SWARM),
        ("C", "lost it"),
    ]


CHAOS = "Chaos Space Marines\n"
WARBAND = "Daemon Prince\nCultists\nBloodletters"
PRICED = "Chaos Lord (60)\n5 Bloodletters (75)\n10 Cultists (30)"


@pytest.fixture
def split_any(starter_games):
    return lambda text: [p.text for p in split_lists(text, lambda: list(starter_games.values()))]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n---\n", "\n\n=====\n\n", "\nPlayer: B\n"])
@pytest.mark.parametrize(
    "text",
    [
        CHAOS + WARBAND,
        CHAOS + PRICED,
        f"Raid (165 points)\n{CHAOS}{PRICED}",
        f"Raid 165/1000 pts\n\n{CHAOS}\n{PRICED}",
        f"Unlikely Allies\n{SWARM}",
        f"Allies\n{SWARM}\n600",
        f"13 Angry Rats\n{SWARM}",
        f"{SWARM}\nTotal: 600",
        f"Rats\n{SWARM}\nCreated with X\nApp Version: 1.2",
    ],
)
def test_small_lists_come_apart(split_any, text, between):
    assert split_any(between.join([text] * 3)) == [text] * 3


@pytest.mark.parametrize("between", ["\n---\n", "\n\n=====\n\n", "\nPlayer: B\n"])
def test_a_ruler_or_a_player_parts_lists_that_name_no_faction(split_any, between):
    assert split_any(between.join([WARBAND] * 3)) == [WARBAND] * 3


@pytest.mark.parametrize(
    "title", ["Team 2", "2 Fast", "Bob (2)", "3 - Bob", "2x Trouble", "Cultists"]
)
@pytest.mark.parametrize("total", ["", "\n600"])
def test_a_name_with_a_number_is_no_list(split_any, title, total):
    text = f"{title}\n{SWARM}{total}"
    pieces = split_any(f"{text}\n\n{text}")
    assert [piece.count("Senator") for piece in pieces] == [1, 1]
    assert pieces == [text, text] or title == "Cultists"


@pytest.mark.parametrize(
    "text",
    [
        f"{CHAOS}Daemon Prince\n{CHAOS}Cultists\n{CHAOS}Cultists\n{CHAOS}",
        f"{CHAOS}Daemon Prince\nChaos Lord\n\n{CHAOS}{CHAOS}Cultists",
        f"{CHAOS}\nDaemon Prince\n\nChaos Lord\n\n{CHAOS}- Plasma gun\n\nCultists",
        f"{CHAOS}HQ\nDaemon Prince\nChaos Lord\n\nTroops\n{CHAOS}Cultists\nBloodletters",
        f"{CHAOS}Chaos Lord (60)\nDaemon Prince (90)\nChaos Space Marines (105)\n"
        "5 Bloodletters (75)\n10 Cultists (30)",
        f"{CHAOS}Daemon Prince\nChaos Lord\n---\nCultists\nBloodletters\n---\nCultists\nRaptors",
        f"{CHAOS}Daemon Prince\nChaos Lord\n-----\n{CHAOS}Cultists",
        "Daemon Prince\nChaos Lord\n-----\nCultists\nBloodletters",
        f"{CHAOS}Chaos Lord (60)\nChaos Lord (60)\nTotal: 120\n\nCultists (30)\nCultists (30)\n"
        "Total: 60\n\nTotal: 180",
        f"{CHAOS}Heroes\nChaos Lord (60)\nChaos Lord (60)\n120\n\nRest\nCultists (30)\nSpawn (9)",
        f"{CHAOS}Chaos Lord\n60\nBloodletters\n75\nCultists\n30\nRaptors\n90",
        f"{CHAOS}Chaos Lord\nName: Bob\nCultists\nName: The Lost\nBloodletters\nRaptors",
        f"{SWARM}\n\nAllies\nSpace Marines\nTactical (275)",
        f"{SWARM}\n\nAllied Detachment\nFaction: Steel Legion\nInfantry Company (250)",
        f"Raid (875 pts)\n{SWARM}\n\nSpace Marines\nTactical (275)",
        f"{SWARM}\n600\n\nPlayer: Signed Below",
        f"{SWARM}\nCreated with X\n\nScore: 20 pts\nGood luck!",
        f"++ Patrol (Chaos Space Marines) [165pts] ++\n{PRICED}\n\n"
        f"++ Patrol (Chaos Space Marines) [165pts] ++\n{PRICED}\n\n++ Total: [330pts] ++",
    ],
)
def test_one_list_is_not_taken_for_several(split_any, text):
    assert split_any(text) == [text.strip()]


def test_where_one_list_is_expected_several_are_refused(starter_games, example):
    game = starter_games["vermin"]
    report = example("vermin")
    texts = [SWARM, write_list(report.army, game), export(report, "ros").decode()]
    for first in texts:
        for second in texts:
            line = first.count("\n") + 2
            with pytest.raises(InputError, match=f"several lists.* line {line}\\."):
                read_any(f"{first}\n{second}".encode(), lambda *_: game, lambda: [game])


def test_a_broken_list_file_is_not_taken_for_several(starter_games):
    game, unit = starter_games["vermin"], json.dumps({"name": "Vermin Senator"})
    text = f'{{"game": "vermin" "detachments": [\n\n{unit},\n\n{unit},\n\n{unit}]}}'
    with pytest.raises(InputError, match="not valid JSON"):
        read_any(text.encode(), lambda *_: game, lambda: [game])


def test_a_null_character_in_one_list_does_not_stop_the_others(starter_games):
    content = f"{SWARM}\0\n\n{SWARM}".encode()
    assert several_lists(content, lambda: [starter_games["vermin"]])[1].text == SWARM


def test_a_last_option_stays_with_its_unit_in_text_that_is_double_spaced(split_any):
    first = f"{CHAOS}\nChaos Lord (60)\n\nCultists (30)\n\n• Flamer\n\n9x Autogun"
    assert split_any(f"{first}\n{SWARM}") == [first, SWARM]


def test_an_option_of_our_full_text_is_never_the_next_lists_title(split_any):
    first = "Army Builder list\n- Cultists (30 pts)\n- Size\n  - 2. Large (2000 Point limit)"
    assert split_any(f"{first}\n{SWARM}") == [first, SWARM]


JOINS = ["\n", "\n\n", "\n-----\n", "\n\n=======\n\n", "\nPlayer: Bo\n", "\n\nPlayer: Bo\n\n"]
TITLES = ["List title", "Unlikely Allies", "Allies of 40k", "2 Fast 4 You", "Round 3 (table 12)"]


def corpus_lists(shared):
    """But for those of The Old World, whose data is slow to load."""
    texts = []
    for path in sorted([*shared.glob("corpus/text/**/*.txt"), *shared.glob("cases/*.txt")]):
        text = path.read_text("utf-8").strip()
        if path.name == "t9a-events.txt":
            texts += text.split("\n\n")[:30]
        elif not path.name.startswith(("tow-", "two-players")):
            texts.append(text)
    return texts


def words_of(text):
    return [line for line in text.split("\n") if re.search(r"\w", line) and line != "Player: Bo"]


def test_corpus_lists_come_apart_however_they_are_joined(shared, community, starter_games):
    games = [*map(community, ("40k-10e", "aos-4e-2026-03", "t9a")), *starter_games.values()]
    texts, chance = corpus_lists(shared), random.Random(12)
    for _ in range(2):
        chance.shuffle(texts)
        lists = [
            re.sub("List title|A list for the weekend", chance.choice(TITLES), text, count=1)
            for text in texts
        ]
        joined = "".join(text + chance.choice(JOINS) for text in lists[:-1]) + lists[-1]
        pieces = split_lists(joined, lambda: games, with_links=True)
        for piece, text in zip(pieces, lists, strict=True):
            assert words_of(piece.text) == words_of(text)


def test_a_corpus_list_has_the_same_verdict_among_others(shared, community):
    game, chance = community("aos-4e-2026-03"), random.Random(12)
    paths = sorted((shared / "corpus/text/aos4-events-2026-03").glob("*.txt"))
    lists = [text for path in paths if "Skaven" in (text := path.read_text("utf-8").strip())]

    def verdict(text):
        report = evaluate(read_any(text.encode(), lambda *_: game, lambda: [game]).army, game)
        return report.verdict, report.points

    pieces = split_lists("".join(chance.choice(JOINS) + text for text in lists), lambda: [game])
    assert len(lists) > 3
    assert [verdict(piece.text) for piece in pieces] == list(map(verdict, lists))


@pytest.mark.parametrize("title", ["", "Weekend (600 points)\n"])
@pytest.mark.parametrize("head", ["Player - {}", "Player 7 – {}", "===== {} ====="])
def test_a_player_is_named_after_a_dash_or_inside_a_ruler(split, head, title):
    names = ["Ann Lee", "Bo", "Cy 2"]
    pieces = split("\n\n".join(f"{head.format(name)}\n{title}{SWARM}" for name in names))
    assert [(piece.label, piece.text) for piece in pieces] == [(n, title + SWARM) for n in names]
