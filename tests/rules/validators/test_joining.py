import pytest

from tests.rules.xml_games import said
from tests.starter.lists import pick

CODES = ("solitary-joined", "attached-no-unit", "solitary-attached", "unavailable")
RANKS = "Vermin Legionaries"


@pytest.mark.parametrize("joiner", ["Vermin Senator", "Duskblade Assassin", "Legionary Drill Team"])
def test_characters_and_attached_models_join_the_ranks(vermin_list, joiner):
    assert not said(vermin_list(pick(joiner, joins="u2"), RANKS), *CODES)


@pytest.mark.parametrize(
    ("joiner", "host", "code", "reason"),
    [
        ("Ruinous Dictator", RANKS, "solitary-joined", "Ruinous Dictator is Solitary, so it"),
        ("Swarm Priest", "Giant Rats", "solitary-joined", "Giant Rats is Solitary, so Swarm"),
        (
            "Swarm Priest",
            "House Prefect",
            "unavailable",
            "House Prefect is not a rank-and-file unit",
        ),
        ("Swarm Priest", "Legionary Drill Team", "unavailable", "Team is not a rank-and-file unit"),
        ("Vermin Slaves", RANKS, "unavailable", "Vermin Slaves is not a character"),
    ],
)
def test_wrong_joins(vermin_list, joiner, host, code, reason):
    [found] = said(vermin_list(pick(joiner, joins="u2"), host, RANKS), *CODES)
    assert found[:2] == (code, ["u1", "u2"])
    assert reason in found[2]
    assert found[2].endswith("Undo the join.")


def test_nothing_joins_itself(vermin_list):
    assert said(vermin_list(pick("Swarm Priest", joins="u1")), *CODES) == [
        ("unavailable", ["u1"], "Swarm Priest cannot join itself. Undo the join.")
    ]


def test_an_attached_model_needs_ranks_to_deploy_in(vermin_list):
    message = (
        "Duskblade Assassin is Attached and must deploy inside a rank-and-file unit, "
        "but the army has none. Add one."
    )
    assert said(vermin_list("Duskblade Assassin", "Giant Rats", "Swarm Priest"), *CODES) == [
        ("attached-no-unit", ["u1"], message)
    ]


def test_solitary_and_attached_together_raise_one_code_alone(vermin_list):
    both = pick("House Prefect", "Solitary", "Captain and Attached", joins="u2")
    [(code, refs, message)] = said(vermin_list(both, "Giant Rats"), *CODES)
    assert (code, refs) == ("solitary-attached", ["u1"])
    assert message.startswith("House Prefect is both Solitary and Attached")
