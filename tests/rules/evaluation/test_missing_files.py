"""Minimums in a faction that draws on a file which the game lacks."""

import pytest

from rules.catalogue.army_rules import LeaderRule
from rules.tree.verdict import Verdict
from tests.rules.xml_games import (
    Tag,
    band,
    category,
    entry,
    game,
    group,
    has,
    limit,
    link,
    modifier,
    said,
    unit,
    when,
)

LIBRARY = Tag("catalogueLink", id="link", name="Big Library", targetId="gone")
NEEDED = category("Warlord", limit("min", 1, "roster", includeChildSelections=True))
LED = LeaderRule(id="r", name="Led", trait="Warlord", title="Warlord")
LOST = link("Warlord", "in-the-library")
ABLE = unit("Ally", entry("Lead", has("Warlord")))
UNTIL_PLAN = modifier("set", "hidden", "true", when("lessThan", 1, "Plan", "roster"))
AFTER_PLAN = group("Warlord", limit("min", 1), entry("Lead", UNTIL_PLAN), entry("Rule", UNTIL_PLAN))


@pytest.mark.parametrize(
    ("contents", "rules"),
    [
        ([NEEDED, unit("Boss")], ()),
        ([NEEDED, unit("Boss", LOST), ABLE], ()),
        ([category("Warlord"), unit("Boss")], (LED,)),
        ([unit("Boss", group("Warlord", limit("min", 1), LOST))], ()),
        ([unit("Boss", group("Warlord", limit("min", 1), entry("Lead", hidden=True)))], ()),
        ([unit("Boss", AFTER_PLAN), entry("Plan", hidden=True)], ()),
    ],
    ids=["trait", "own option", "leader", "empty group", "hidden group", "no way to show"],
)
def test_a_minimum_that_nothing_can_meet_names_the_library(contents, rules):
    report = band(game(LIBRARY, *contents, rules=rules), "Boss")
    [(code, _, message)] = said(report)
    assert (report.verdict, code) == (Verdict.NEEDS_REVIEW, "unchecked-rule")
    assert "Warlord" in message
    assert "“Big Library”" in message
    assert band(game(*contents, rules=rules), "Boss").verdict is Verdict.ILLEGAL


@pytest.mark.parametrize(
    "contents",
    [
        [NEEDED, unit("Boss"), ABLE],
        [NEEDED, unit("Boss"), unit("King", has("Warlord"))],
        [NEEDED, unit("Boss", entry("Lead", has("Warlord")))],
        [unit("Boss", group("Arms", limit("min", 1), LOST, entry("Axe"), entry("Bow")))],
        [unit("Boss", AFTER_PLAN), entry("Plans", entry("Plan"))],
        [NEEDED, unit("Boss"), unit("King", has("Warlord"), UNTIL_PLAN), entry("Plan")],
    ],
)
def test_a_minimum_that_the_rest_can_meet_is_broken(contents):
    assert band(game(LIBRARY, *contents), "Boss").verdict is Verdict.ILLEGAL
