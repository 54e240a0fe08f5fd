"""What the data can say about picks that are tied to each other."""

import pytest

from tests.rules.xml_games import (
    Tag,
    band,
    category,
    cost,
    entry,
    game,
    has,
    limit,
    model,
    modifier,
    profile,
    said,
    shown,
    unit,
    when,
)
from tests.starter.lists import pick

LEADS = Tag("association", id="leads", scope="force", childId="unit", action="group")


def army(*on_boss, on_mob=()):
    return game(
        category("Leader"),
        unit("Mob", *on_mob, model("Boy", profile("Boy", M=5)), entry("Relic", cost(1, "CP"))),
        unit("Boss", LEADS, has("Leader"), profile("Boss", M=5), *on_boss),
        unit("Doc", LEADS, profile("Doc", M=5), entry("Relic", cost(1, "CP"))),
    )


def led(*leaders, mob=("Boy",)):
    return pick("Mob", *mob, ref="mob"), *(pick(*parts, joins="mob") for parts in leaders)


def test_a_limit_counts_the_partners_that_match():
    rules = army(on_mob=[limit("max", 1, "self", "associations", childId="Leader")])
    assert said(band(rules, *led(["Boss"], ["Doc"])), "too-many") == []
    [(_, _, message)] = said(band(rules, *led(["Boss"], ["Boss"])), "too-many")
    assert message == "Mob has 2 attached Leaders (2 × Boss), 1 more than the 1 allowed. Detach 1."


def test_a_condition_sees_a_tie_from_either_end():
    tied = when("atLeast", 1, "any", "self", field="associations")
    rules = army(
        modifier("increment", "pts", 1, tied), on_mob=[modifier("increment", "pts", 10, tied)]
    )
    assert band(rules, "Mob", "Boss").points == 0
    assert band(rules, *led(["Boss"])).points == 11
    assert band(rules, pick("Mob", ref="m"), pick("Boss", assigned={"leads": ["m"]})).points == 11


def test_a_limit_counts_over_the_whole_attached_unit():
    one = limit("max", 1, "root-entry", "CP", childId="any", traverseAssociationGroup=True)
    one.attributes["includeChildSelections"] = True
    rules = army(on_mob=[one])
    assert said(band(rules, pick("Mob", "Relic"), pick("Doc", "Relic")), "too-many") == []
    [(_, refs, _)] = said(band(rules, *led(["Doc", "Relic"], mob=["Relic"])), "too-many")
    assert refs == ["mob"]


@pytest.mark.parametrize(
    ("affects", "faster"),
    [
        ("self.entries.recursive.profiles.Unit", {"Boss"}),
        ("self.entries.recursive.associations.profiles.Unit", {"Boss", "Boy"}),
        ("self.entries.group.recursive.group.profiles.Unit", {"Boss", "Boy", "Doc"}),
        ("group.recursive.group.profiles.Unit", {"Boy", "Doc"}),
    ],
)
def test_a_modifier_reaches_the_attached_unit(affects, faster):
    rules = army(modifier("increment", "M", 1, affects=affects))
    report = band(rules, *led(["Boss"], ["Doc"]), pick("Mob", "Boy"))
    moves = [line for node in report.tree.picks for line in shown(node).items()]
    assert sorted(name for name, values in moves if values == ["6"]) == sorted(faster)
