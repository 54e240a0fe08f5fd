import pytest
from msgspec.structs import replace

from rules.catalogue.game import Game
from rules.upgrade.changes import compare
from tests.rules.yaml_games import game_data


def changes(old, new):
    sections = compare(Game.from_data(old), Game.from_data(new))
    return [f"{change.subject}: {change.text}" for s in sections for change in s.changes]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("points: 10", "points: 10", []),
        ("points: 10", "points: 7.5", ["Mob: 10 → 7.5 points (−2.5)"]),
        ("slot: Core", "slot: Rare", ["Mob: Moves from Core to Rare."]),
        ("traits: Hero", "traits: Solitary", ["Mob: Gains Solitary.", "Mob: Loses Hero."]),
        ("hidden: false", "hidden: true", ["Mob: No longer offered."]),
        (
            "options: [Axe]",
            "options: [{name: Chopper, id: axe}]",
            ["Mob › Chopper: Was called Axe."],
        ),
        (
            "options: [Axe]",
            "options: [{name: Axe, id: new, points: 1}]",
            ["Mob › Axe: 0 → 1 points (+1)"],
        ),
        (
            "options: [Axe]",
            "options: [{name: Bow, points: 2}]",
            ["Mob › Bow: New option at 2 points.", "Mob › Axe: This option is gone."],
        ),
    ],
)
def test_a_change_to_a_unit_is_put_in_words(old, new, expected):
    assert changes(*(game_data(f"{{name: Mob, {each}}}") for each in (old, new))) == expected


def test_a_limit_is_given_with_what_it_was():
    (line,) = changes(*(game_data(f"{{name: Mob, per_army: {n}}}") for n in (3, 2)))
    assert line.index("2") < line.index("Before:") < line.index("3")


def test_rules_and_factions():
    rule = "{{kind: reserve, name: Ambush, trait: {}, rolls: {}}}".format
    old, new = game_data("Mob", rule("Core", [4, 2])), game_data("Mob", rule("Rare", [5]))
    assert changes(old, replace(new, factions=())) == [
        "Orcs: This faction is gone.",
        "Ambush: Trait: Core → Rare",
        "Ambush: Rolls to arrive: 4+, 2+ → 5+",
    ]
