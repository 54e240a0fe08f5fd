"""The way out that a broken minimum offers."""

import pytest

from rules.catalogue.army_rules import LeaderRule
from tests.rules.xml_games import (
    band,
    category,
    entry,
    force,
    game,
    group,
    has,
    limit,
    link,
    model,
    modifier,
    said,
    shared,
    unit,
    when,
)
from tests.starter.lists import codes, pick

ONE = limit("min", 1, "roster", includeChildSelections=True, shared=True)
LED = LeaderRule(id="r", name="Led", trait="Chief", title="Chief")


@pytest.mark.parametrize(
    ("on_trait", "on_option", "rules"),
    [([], [], (LED,)), ([ONE], [], ()), ([], [ONE], ())],
    ids=["army rule", "trait", "option"],
)
def test_a_missing_leader_names_the_option_and_who_can_take_it(on_trait, on_option, rules):
    data = game(
        category("Chief", *on_trait),
        shared(entry("General", has("Chief"), *on_option)),
        unit("Boss", link("a", "General")),
        unit("Lord", model("Rider", link("b", "General"))),
        unit("Runt", link("c", "General", hidden=True)),
        rules=rules,
    )
    [(_, _, message)] = said(band(data, "Boss", pick("Lord", "Rider"), "Runt"))
    assert message.endswith(". Choose the option General for Boss or Lord.")


@pytest.mark.parametrize(("most", "hint"), [(1, "Flank"), (2, "Charge or Flank")])
def test_a_hint_has_only_what_can_still_be_taken(most, hint):
    old = [entry(f"Old {n}", hidden=True) for n in range(9)]
    cards = group(
        "Cards", limit("min", 2), *old, entry("Charge", limit("max", most)), entry("Flank")
    )
    [(_, _, message)] = said(band(game(unit("Plan", cards)), pick("Plan", "Charge")))
    assert message.endswith(f"Choose 1: {hint}.")


@pytest.mark.parametrize(
    ("needed", "too_few", "found"),
    [(1, 1, ["too-few"]), (0, 1, ["data-rule"]), (1, 2, ["data-rule", "too-few"])],
)
def test_a_missing_detachment_is_said_once(needed, too_few, found):
    few = when("atMost", too_few, "any", "roster", field="forces", includeChildForces=True)
    regiment = force("Regiment", limit("min", needed, "roster", "forces", includeChildForces=True))
    rules = game(force("Band", regiment, modifier("add", "error", "Use the sidebar.", few)))
    assert sorted(codes(band(rules))) == found
