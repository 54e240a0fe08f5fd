import pytest

from rules.evaluation.verdict import Verdict
from tests.rules.xml_games import band, game, limit, modifier, per, said, unit, when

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
