"""What we write as text reads well, and loads back."""

import contextlib
import random

import pytest

from armybuilder.games.starters import FOLDER
from rules.army.model import walk
from rules.catalogue.game import Game
from rules.editing import arranging, picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file.reader import read_list
from rules.formats.text import read_text
from rules.formats.text.parse.styles import own
from rules.formats.text.write import STYLES, write_text
from rules.tree.sizes import size
from tests.rules.formats.test_list_file_export import random_edit
from tests.rules.formats.text.test_reading import APP, ORCS
from tests.rules.xml_games import band, entry, game, unit
from tests.starter.lists import pick

SLUGS = ["chaos", "epic", "vermin"]


def random_report(rules, seed, edits=50, faction=None):
    dice = random.Random(seed)
    army = picking.new_army(rules, faction or rules.factions[0].key)
    for _ in range(edits):
        # A detachment with nothing on offer gives the dice nothing to choose from.
        with contextlib.suppress(InputError, IndexError):
            edited = random_edit(dice, army, rules)
            # A name that the data lacks is looked up afresh, so it may not come back the same.
            if all(node.known for node in evaluate(edited, rules).tree.picks):
                army = edited
    return evaluate(army, rules)


def loaded(text, rules):
    return evaluate(read_text(text, [rules]).army, rules)


def reloaded(report, style="full"):
    return loaded(write_text(report, style), report.game)


def shape(node):
    inside = list(map(shape, node.children + node.detachments))
    return node.offer.path, node.faction, node.number, inside


def picks(report):
    return list(map(shape, report.tree.root.detachments))


def words(report):
    parts = (report.army, *walk(report.army))
    return [(getattr(part, "label", "").split(), part.notes.split()) for part in parts]


def ties(report):
    order = {part.ref: position for position, part in enumerate(walk(report.army))}
    return {(r.kind, order[r.source], order[r.target]) for r in report.army.relations}


def assert_loads_back(report):
    back = reloaded(report)
    assert picks(back) == picks(report)
    assert back.points == report.points
    assert (words(back), ties(back)) == (words(report), ties(report))
    assert [f.part.trait for f in back.detachments] == [f.part.trait for f in report.detachments]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("slug", SLUGS)
def test_full_text_loads_back(starter_games, slug, seed):
    assert_loads_back(random_report(starter_games[slug], seed))


@pytest.mark.parametrize("name", ["40k-3e", "t9a", "aos-4e"])
def test_full_text_of_a_community_game_loads_back(corpus, name):
    rules = Game.from_data(corpus.data(name)[0])
    for seed, head in enumerate(random.Random(0).sample(rules.factions, 3)):
        assert_loads_back(random_report(rules, seed, faction=head.key))


@pytest.mark.parametrize("style", ["chat", "9th-age", "wtc"])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("slug", ["chaos", "vermin"])
def test_short_text_loads_back_to_the_same_units(starter_games, slug, seed, style):
    dice, rules = random.Random(seed), starter_games[slug]
    army = picking.new_army(rules, rules.factions[0].key)
    detachment = evaluate(army, rules).detachments[0]
    for offer in dice.choices(detachment.menu.leaves, k=8):
        army = picking.add_pick(army, rules, detachment.ref, offer.key).army
    report = evaluate(army, rules)
    units = [sorted((u.name, size(u)) for u in r.units) for r in (report, reloaded(report, style))]
    assert units[0] == units[1]


@pytest.mark.parametrize(
    "text",
    ["- Bloodthirster", "x\n== Standard Chart\n- Havocs\nJoins: Havocs #1", "A (5 pts) {b} #1"],
)
def test_what_a_player_writes_is_never_taken_for_a_pick(chaos_list, text):
    report = chaos_list("Chaos Lord")
    army = report.army
    for ref in ("", "d1", "u1"):
        army = arranging.annotate(arranging.rename(army, ref, text), ref, text)
    assert_loads_back(evaluate(army, report.game))


@pytest.mark.parametrize("name", ["2x Axe", "Axe (5 pts)", "Axe {big}", "Axe #1", "Note: Axe"])
def test_a_name_that_looks_like_our_marks(name):
    assert_loads_back(band(game(unit("Boss", entry(name))), pick("Boss", name)))


def test_only_namesakes_show_their_id():
    rules = game(unit("Boss", id="cheap", pts=1), unit("Boss", id="dear", pts=1), unit("Boy"))
    army = band(rules, "Boy").army
    report = evaluate(picking.add_pick(army, rules, "d1", "dear").army, rules)
    assert write_text(report).endswith("- Boy (0 pts)\n- Boss (1 pts) {dear}\n")
    assert_loads_back(report)


@pytest.mark.parametrize("style", ["full", "chat"])
@pytest.mark.parametrize(
    "mangle",
    [
        str.upper,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"For Saturday\n```\n{text}```",
    ],
)
def test_text_as_people_have_it(chaos_list, style, mangle):
    report = chaos_list(pick("Havocs", "Lascannon", size=6), "Chaos Lord")
    text = write_text(report, style)
    assert picks(loaded(mangle(text), report.game)) == picks(loaded(text, report.game))


@pytest.mark.parametrize("style", ["full", "chat"])
def test_a_line_added_by_hand_is_kept(chaos_list, style):
    report = chaos_list("Chaos Lord")
    back = loaded(write_text(report, style) + "Gribbly Wotsit\n", report.game)
    assert [(u.name, u.known) for u in back.units][-1] == ("Gribbly Wotsit", False)


def test_the_event_styles(chaos_list):
    report = chaos_list(pick("Havocs", "Lascannon", size=6))
    points = report.points
    assert write_text(report, "9th-age").startswith(
        f"Chaos Space Marines\n{points} - 6 Havocs, Lascannon\n{points}\n\n"
    )
    wtc = write_text(report, "wtc").partition("\n\nIllegal")[0].splitlines()
    assert f"+ TOTAL ARMY POINTS: {points}pts" in wtc
    assert wtc[-1] == f"6x Havocs ({points} pts): Lascannon"
    assert own.parse("\n".join(wtc)) is None


def test_an_unknown_style_names_the_nearest(chaos_list):
    with pytest.raises(InputError, match="Did you mean 9th-age"):
        write_text(chaos_list(), "9th age")


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        ("Name: " + "x" * 201, "name at line .* 200"),
        (f"Note: {'x' * 500}\n" * 21, "note at line .* 10,000"),
        ("".join(f"{'  ' * depth}- Box\n" for depth in range(40)), "20 levels"),
        ("- 99999999x Havocs", "9,999"),
    ],
    ids=["name", "note", "depth", "count"],
)
def test_full_text_past_a_limit_is_refused(chaos_list, added, cause):
    report = chaos_list("Chaos Lord")
    with pytest.raises(InputError, match=cause):
        loaded(write_text(report) + added, report.game)


def test_chat_keeps_names_and_joins(vermin_list):
    rats = [pick("Giant Rats"), pick("Giant Rats", ref="second")]
    report = vermin_list(*rats, pick("Vermin Senator", label="Skrit: the First", joins="second"))
    back = reloaded(report, "chat")
    assert back.related("joins") == [(back.units[2], back.units[1])]
    assert back.units[2].title == "Skrit: the First"


def outcome(report):
    return report.points, report.limit, report.verdict


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("slug", SLUGS)
def test_every_style_of_a_built_in_example_reads_back(starter_games, slug, style):
    rules = starter_games[slug]
    army = read_list((FOLDER / slug / "example.json").read_bytes(), lambda *_: rules).army
    report = evaluate(army, rules)
    assert outcome(reloaded(report, style)) == outcome(report)


@pytest.mark.parametrize("style", STYLES)
def test_the_text_of_a_list_that_is_not_legal_says_so(chaos_list, style):
    report = chaos_list("Havocs")
    assert "\n\nIllegal: 3 problems\nProblem: " in write_text(report, style)
    assert outcome(reloaded(report, style)) == outcome(report)


@pytest.mark.parametrize("style", STYLES)
def test_a_guess_is_still_a_doubt_when_the_text_is_read_back(style):
    report = loaded(APP.replace("Warboss", "Warbuss"), ORCS)
    assert "\n\nNeeds review: " in write_text(report, style)
    assert outcome(reloaded(report, style)) == outcome(report) == (234, 500, "needs review")
