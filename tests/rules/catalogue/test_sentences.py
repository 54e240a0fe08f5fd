import pytest

from rules.catalogue.data import Entry
from rules.catalogue.logic import Condition, Limit, Modifier, Repeat
from rules.catalogue.sentences import Sentences

NAMES = {"a": "Archer", "b": "Boss", "c": "Cannon", "ws": "WS"}
SAY = Sentences(lambda key: NAMES.get(key, ""), "pts")
BUDGET = Limit(id="budget", type="max", value=100, field="pts", scope="force")


def has(of, type="atLeast", value=1):
    return Condition(type=type, value=value, of=of, scope="roster")


def group(type, *members):
    return Condition(type=type, conditions=members)


@pytest.mark.parametrize(
    ("condition", "clause"),
    [
        (group("or", has("a"), has("b"), has("c")), "the army has Archer, Boss or Cannon"),
        (group("and", has("a"), has("b", "lessThan")), "the army has Archer and no Boss"),
        (
            group("and", has("model", value=5), group("or", has("a"), has("b"))),
            "the army has at least 5 models and (the army has Archer or Boss)",
        ),
        (Condition(type="notInstanceOf", of="upgrade"), "its parent is not an upgrade"),
        (has("gone"), "the army has something that does not exist"),
    ],
)
def test_conditions(condition, clause):
    assert SAY.condition(condition) == clause


@pytest.mark.parametrize(
    ("modifier", "sentence"),
    [
        (
            Modifier(type="increment", field="budget", value="50", repeats=(Repeat(of="b"),)),
            "Its maximum of points in its detachment goes up by 50 for every Boss in its parent.",
        ),
        (
            Modifier(type="set", field="budget", value="-1"),
            "It has no maximum of points in its detachment.",
        ),
        (
            Modifier(type="add", field="category", value="a", scope="root-entry"),
            "Its unit gains the trait Archer.",
        ),
        (
            Modifier(type="set", field="ws", value="3+", affects="entries.model.profiles"),
            "The WS of each model in it becomes “3+”.",
        ),
        (
            Modifier(type="replace", field="name", arg="Old", affects="profiles.Unit"),
            "The name of its Unit line loses “Old”.",
        ),
    ],
)
def test_modifiers(modifier, sentence):
    assert SAY.modifier(modifier, Entry(id="e", limits=(BUDGET,))) == sentence
