from fractions import Fraction

import pytest
from icepool import d6

from rules.catalogue.army_rules import PlacementRule
from rules.odds.allies import find_placements
from rules.odds.scatter import drift, ends_within
from tests.starter.lists import pick


def test_summoned_packs_land_within_six_inches_in_11_of_18(chaos_list):
    report = chaos_list(pick("Daemon Prince"), pick("Bloodthirster"), pick("Horrors"))
    ((node, rule),) = find_placements(report).items()
    assert (node.name, rule.marker) == ("Horrors", 5)
    within = [ends_within(rule, distance) for distance in (0, 1, 6, 12)]
    assert within == [Fraction(1, 3), Fraction(1, 3), Fraction(11, 18), 1]


@pytest.mark.parametrize(("faces", "dice"), [(0, 1), (2, 2), (5, 3), (6, 8)])
def test_drift_agrees_with_icepool(faces, dice):
    rule = PlacementRule(id="p", name="P", trait="t", hit_faces=faces, dice=dice)
    die = d6.map(lambda face: 0 if face <= faces else dice @ d6)
    assert drift(rule) == {far: die.probability(far) for far in die.outcomes()}
