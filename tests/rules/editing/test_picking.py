import pytest

from rules.editing import picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from tests.rules.xml_games import (
    band,
    between,
    contents,
    entry,
    game,
    group,
    limit,
    model,
    modifier,
    per,
    said,
    unit,
    when,
)
from tests.starter.lists import pick


def key(node, name):
    return next(offer.key for offer in node.menu.leaves if offer.name == name)


def edit(report, change, *arguments, **more):
    return evaluate(change(report.army, report.game, *arguments, **more), report.game)


def choose(report, name, count=1, **more):
    """Set an option of the first unit."""
    node = report.units[0]
    return edit(report, picking.set_option, node.ref, key(node, name), count, **more)


def test_a_new_list_has_a_detachment_only_where_that_is_a_free_frame(starter_games):
    chaos = picking.new_army(starter_games["chaos"], "Chaos Space Marines", limit=1500)
    assert [detachment.name for detachment in chaos.detachments] == ["Standard Chart"]
    assert evaluate(chaos, starter_games["chaos"]).limit == 1500
    assert picking.new_army(starter_games["epic"], "Space Marines").detachments == ()


def test_a_unit_is_added_with_its_defaults(chaos_list):
    empty = chaos_list()
    army, ref = picking.add_pick(
        empty.army, empty.game, "d1", key(empty.detachments[0], "Predator")
    )
    [predator] = evaluate(army, empty.game).units
    assert (predator.ref, contents(predator)) == (ref, {"Autocannon": 1})


def test_a_new_ally_takes_the_trait_of_the_last(epic_list):
    report = epic_list(pick("Scout", faction="Cursed Founding", trait="Berserkers"))
    first = report.army.detachments[0]
    army, _ = picking.add_detachment(report.army, report.game, first.faction, first.key)
    assert army.detachments[1].trait == first.trait != ""


def test_a_choice_in_a_pick_one_group_replaces_the_last(chaos_list):
    report = choose(chaos_list("Chaos Lord"), "Mighty Champion")
    assert contents(report.units[0]) == {"Mighty Champion": 1}
    assert contents(choose(report, "Mighty Champion", 0).units[0]) == {"Exalted Champion": 1}


def test_a_champion_takes_the_place_of_a_plain_model(chaos_list):
    report = choose(chaos_list(pick("Havocs", size=7)), "Aspiring Champion")
    assert contents(report.units[0]) == {"Havoc": 6, "Aspiring Champion": 1}
    assert contents(choose(report, "Aspiring Champion", 0).units[0]) == {"Havoc": 7}


def test_a_limit_never_blocks_an_edit(chaos_list):
    report = choose(choose(chaos_list("Havocs"), "Lascannon", 3), "Lascannon", 1, relative=True)
    assert contents(report.units[0])["Lascannon"] == 4
    assert said(report, "too-many")[0][1] == ["u1"]


def test_sizes_move_the_plain_models_and_the_prices_that_follow_them(chaos_list):
    report = chaos_list(pick("Chaos Space Marines", "Aspiring Champion", "Frag Grenades"))
    report = edit(
        edit(report, picking.set_size, "u1", 9), picking.set_size, "u1", -1, relative=True
    )
    assert report.points == 7 * 15 + 30 + 8


def test_a_minimum_that_follows_the_size_is_kept_met():
    each = [modifier("increment", bound, 1, per("Boy")) for bound in ("min", "max")]
    guns = group("Guns", entry("Bow"), entry("Cannon"), *between(0, 0), *each, default="Bow")
    report = band(game(unit("Mob", model("Boy", *between(3, 9)), guns)), "Mob")
    assert contents(report.units[0]) == {"Boy": 3, "Bow": 3}
    report = edit(choose(report, "Cannon"), picking.set_size, "u1", 6)
    assert contents(report.units[0]) == {"Boy": 6, "Bow": 5, "Cannon": 1}
    report = edit(report, picking.set_size, "u1", 4)
    assert contents(report.units[0]) == {"Boy": 4, "Bow": 3, "Cannon": 1}


def test_each_new_model_has_what_the_others_have():
    boy = model("Boy", *between(2, 9), entry("Axe", *between(1, 1), pts=1))
    assert edit(band(game(unit("Mob", boy)), "Mob"), picking.set_size, "u1", 5).points == 5


def test_a_compulsory_option_comes_and_goes_with_its_condition():
    shown = modifier("set", "hidden", False, when("atLeast", 1, "Boar", "parent"))
    rules = game(unit("Boss", entry("Boar"), entry("Tusks", limit("min", 1), shown, hidden=True)))
    mounted = choose(band(rules, "Boss"), "Boar")
    assert contents(mounted.units[0]) == {"Boar": 1, "Tusks": 1}
    assert contents(choose(mounted, "Boar", 0).units[0]) == {}


def test_editing_a_unit_drops_the_size_that_a_file_wrongly_gave_it(chaos_list):
    report = chaos_list(pick("Chaos Lord", size=2))
    assert said(report, "too-many")
    assert not said(choose(report, "Mighty Champion"), "too-many")
    assert not said(edit(report, picking.set_size, "u1", 1), "too-many")


def test_removing_a_pick_removes_its_ties(vermin_list):
    report = vermin_list(pick("Swarm Priest", joins="u2"), "Vermin Slaves")
    assert edit(report, picking.set_count, "u2", 0).army.relations == ()


def test_innate_weapons_cannot_be_removed(vermin_list):
    with pytest.raises(InputError, match="Innate Weapons cannot be removed: Giant Rats always"):
        choose(vermin_list("Giant Rats"), "Innate Weapons", 0)


@pytest.mark.parametrize(
    ("change", "arguments", "cause"),
    [
        (picking.set_size, ("u1", -1), "from 0 to 9,999, not -1"),
        (picking.set_size, ("u1", 10**9), "from 0 to 9,999"),
        (picking.set_size, ("u1", 0), "remove its special models first"),
        (picking.set_size, ("u2", 2), "it is a single model"),
        (picking.set_size, ("d1", 2), "is a detachment"),
        (picking.set_count, ("d1", 2), "is a detachment"),
        (picking.set_count, ("u9", 2), "no longer in the list"),
        (picking.set_option, ("u1", "nothing", 1), "Havocs has no such unit or option"),
        (picking.add_pick, ("d1", "nothing"), "has no such unit"),
        (picking.add_detachment, ("Chaos Space Marines", "nothing"), "has no such detachment"),
    ],
)
def test_an_impossible_edit_names_its_cause(chaos_list, change, arguments, cause):
    with pytest.raises(InputError, match=cause):
        edit(chaos_list(pick("Havocs", "Aspiring Champion"), "Chaos Lord"), change, *arguments)


def stacked_mob():
    banner = entry("Banner", limit("max", 1), defaultAmount="1,0")
    boy = model("Boy", banner, entry("Axe", *between(1, 1)), *between(5, 20), defaultAmount="1,4")
    return band(game(unit("Mob", boy)), "Mob")


def test_a_squad_of_stacks_grows_and_shrinks_in_its_rank_and_file():
    for wanted, stacks in ((10, [1, 9]), (3, [1, 2])):
        mob = edit(stacked_mob(), picking.set_size, "u1", wanted).units[0]
        assert [boy.number for boy in mob.children] == stacks
        assert [contents(boy) for boy in mob.children] == [
            {"Banner": 1, "Axe": 1},
            {"Axe": stacks[1]},
        ]


def test_a_model_split_off_a_stack_takes_its_share():
    report = stacked_mob()
    army, _ = picking.split(report.army, report.game, report.units[0].children[1].ref)
    boys = evaluate(army, report.game).units[0].children
    assert [(boy.number, contents(boy)["Axe"]) for boy in boys] == [(1, 1), (3, 3), (1, 1)]
    with pytest.raises(InputError, match="not a stack"):
        picking.split(army, report.game, boys[0].ref)


def test_innate_weapons_that_are_one_too_many_can_be_removed(vermin_list):
    report = vermin_list("Doomspark Device")
    (weapons,) = (node for node in report.tree.picks if node.offer.innate)
    doubled = picking.set_count(report.army, report.game, weapons.ref, 2)
    assert picking.set_count(doubled, report.game, weapons.ref, 1) == report.army
