"""Exports load back exactly."""

import contextlib
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from rules.army.model import CARRIED_BY, JOINS, MAX_DEPTH, Caption
from rules.editing import arranging, picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list, write_list
from tests.rules.xml_games import band, entry, game, said, unit
from tests.starter.lists import pick

TEXTS = ["", "<b>Khârn</b>", ' "two"\nlines ']


def reloaded(army, rules):
    return read_list(write_list(army, rules).encode(), lambda *_: rules).army


def random_edit(dice, army, rules):
    tree = evaluate(army, rules).tree
    if not tree.detachments or dice.random() < 0.1:
        book = rules.book(dice.choice(rules.factions).key)
        offer = dice.choice(book.detachments)
        return picking.add_detachment(army, rules, book.faction.key, offer.path).army
    detachment = dice.choice(tree.detachments)
    node, other = dice.choices([*tree.detachments, *tree.picks], k=2)
    holder = dice.choice([n for n in tree.picks if n.menu.leaves] or [detachment])
    traits = ["", *detachment.offer.book.faction.detachment_traits]
    root, option = (dice.choice(parent.menu.leaves).key for parent in (detachment, holder))
    edits = [
        *[lambda: picking.add_pick(army, rules, detachment.ref, root).army] * 2,
        *[lambda: picking.set_option(army, rules, holder.ref, option, dice.randrange(4))] * 4,
        lambda: picking.set_size(army, rules, holder.ref, dice.randrange(12)),
        lambda: picking.set_count(army, rules, node.ref, dice.randrange(4)),
        lambda: arranging.duplicate(army, node.ref).army,
        lambda: arranging.remove(army, node.ref),
        lambda: arranging.move(army, node.ref, other.ref),
        lambda: arranging.transfer(army, node.unit.ref, detachment.ref),
        lambda: arranging.relate(army, dice.choice([JOINS, CARRIED_BY, "x"]), node.ref, other.ref),
        lambda: arranging.rename(army, dice.choice(["", node.ref]), dice.choice(TEXTS)),
        lambda: arranging.annotate(army, dice.choice(["", node.ref]), dice.choice(TEXTS)),
        lambda: arranging.caption_slot(
            army, detachment.ref, "hq", Caption(label=dice.choice(TEXTS))
        ),
        lambda: arranging.set_trait(army, detachment.ref, dice.choice(traits)),
        lambda: arranging.set_limit(
            army, tree.points_type, dice.choice([None, 0, Decimal("99.1")])
        ),
        lambda: arranging.set_trigger(army, "Khorne", [Fraction(dice.randrange(4), 3)] * 2),
    ]
    return dice.choice(edits)()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("slug", ["chaos", "epic", "vermin"])
def test_after_any_edits(starter_games, slug, seed):
    dice, rules = random.Random(seed), starter_games[slug]
    army = picking.new_army(rules, rules.factions[0].key)
    for _ in range(60):
        with contextlib.suppress(InputError):
            army = random_edit(dice, army, rules)
        assert reloaded(army, rules) == army


@pytest.mark.parametrize(
    "written",
    [
        pick("Havoks", "Lascannon", size=7, count=2),
        pick("Havocs", pick("Havoc", count=1), size=9),
        pick("Havocs", pick("Havoc", count=0), size=5),
        pick("Chaos Lord", pick("Exalted Champion", count=0), size=2, joins="u77"),
        pick("Horrors", ref="u999999999"),
    ],
)
def test_with_its_mistakes(chaos_list, written):
    report = chaos_list(written)
    army = arranging.duplicate(report.army, "d1").army
    assert reloaded(army, report.game) == army


def test_at_the_greatest_depth():
    option, written = entry("Last"), pick("Last", assigned={"x": ["u1"]})
    for level in range(MAX_DEPTH - 3):
        option, written = entry(f"Box {level}", option), pick(f"Box {level}", written)
    rules = game(unit("Boss", option))
    army = band(rules, pick("Boss", written)).army
    assert reloaded(army, rules) == army


def test_a_pick_follows_its_id_and_is_kept_when_that_has_gone():
    before = game(unit("Boss", entry("Axe", pts=5), pts=10))
    after = game(unit("Chief", id="Boss", pts=20))
    report = evaluate(reloaded(band(before, pick("Boss", "Axe")).army, after), after)
    assert (report.units[0].name, report.points) == ("Chief", 20)
    assert said(report)[0][:2] == ("unknown-name", ["u1"])
    assert evaluate(reloaded(report.army, before), before).points == 15


def test_a_name_stands_in_for_a_lost_id_only_in_another_release():
    army = band(game(unit("Boss", pts=10)), "Boss").army
    rules = game(unit("Boss", id="new", pts=20))
    exported = write_list(army, rules).encode()
    assert read_list(exported, lambda *_: rules).army == army
    rules.release = "next"
    assert evaluate(read_list(exported, lambda *_: rules).army, rules).points == 20
