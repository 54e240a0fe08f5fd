import pytest

from rules.catalogue.army_rules import BattleSize, BattleSizeRule
from rules.choices.gauges import army_gauges
from rules.tree.verdict import Verdict
from tests.rules.xml_games import (
    band,
    cost,
    entry,
    force,
    game,
    limit,
    modifier,
    per,
    said,
    unit,
    when,
)
from tests.starter.lists import codes, pick

_SMALL = when("lessThan", 1000, "any", "roster", field="limit::pts")
_PER_1000 = per("any", "roster", 1000, field="limit::pts")


@pytest.mark.parametrize(
    "rule",
    [
        [limit("max", 0, "force"), modifier("increment", "max", 1, _PER_1000)],
        [limit("min", 1000, "roster", "limit::pts")],
        [modifier("set", "hidden", True, _SMALL)],
        [modifier("add", "error", "Too small a game.", _SMALL)],
    ],
    ids=["count", "size", "hidden", "message"],
)
def test_a_rule_that_depends_on_the_limit_asks_for_one(rule):
    rules = game(unit("Gun", *rule, pts=100))
    report = band(rules, "Gun")
    [(code, _, message)] = said(report)
    assert (report.verdict, code) == (Verdict.NEEDS_REVIEW, "unchecked-rule")
    assert message == (
        "What the list may have of Gun depends on its points limit, and it has none. "
        "Set a limit to check that."
    )
    assert band(rules, "Gun", limit=1000).verdict is Verdict.LEGAL
    assert band(rules, "Gun", limit=500).verdict is Verdict.ILLEGAL


def test_other_rules_hold_without_a_limit():
    rules = game(unit("Gun", limit("max", 1, "force")))
    assert band(rules, "Gun", "Gun").verdict is Verdict.ILLEGAL


def test_a_cap_that_follows_from_the_limit_says_so():
    rules = game(unit("Gun", limit("max", 0, "force"), modifier("increment", "max", 1, _PER_1000)))
    [(_, _, none)] = said(band(rules, "Gun", limit=200))
    assert none.endswith("may have none at a limit of 200 points. Remove it, or raise the limit.")
    [(_, _, one)] = said(band(rules, "Gun", "Gun", limit=1000))
    assert one.endswith("the 1 allowed at a limit of 1,000 points. Remove 1, or raise the limit.")


@pytest.mark.parametrize("points", [None, 2000])
def test_a_cap_that_no_limit_would_change_does_not_blame_it(points):
    with_boss = modifier("increment", "max", 1, _PER_1000, when("atLeast", 1, "Boss"))
    rules = game(unit("Boss"), unit("Gun", limit("max", 0, "force"), with_boss))
    assert said(band(rules, "Gun", limit=points))[0][2].endswith("may have none. Remove it.")


def sized(cap_in_war):
    sizes = (BattleSize(name="Raid", points=1000), BattleSize(name="War", points=2000))
    in_war = modifier("set", "max", cap_in_war, when("atLeast", 1, "War"))
    return game(
        force("Band", limit("max", 2, field="CP", includeChildSelections=True), in_war),
        entry("Size", entry("Raid"), entry("War")),
        unit("Plan", cost(3, "CP")),
        rules=(BattleSizeRule(id="r", name="Size", setting="Size", sizes=sizes),),
    )


@pytest.mark.parametrize(("points", "unset"), [(None, "points limit"), (2000, "battle size")])
def test_a_cap_that_a_battle_size_raises_waits_for_one(points, unset):
    report = band(sized(3), "Plan", limit=points)
    [(code, _, message)] = said(report)
    assert code == "unchecked-rule"
    assert f"of CP depends on its {unset}" in message
    assert [gauge.most for gauge in army_gauges(report)] == [None]


def test_a_cap_holds_once_the_size_is_chosen_or_if_no_size_raises_it():
    assert codes(band(sized(3), pick("Size", "War"), "Plan")) == []
    assert codes(band(sized(3), pick("Size", "Raid"), "Plan")) == ["too-many"]
    assert codes(band(sized(1), "Plan")) == ["too-many"]
