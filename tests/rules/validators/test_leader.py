from tests.rules.xml_games import said
from tests.starter.lists import pick

CODES = ("leader-missing", "leader-conflict")


def test_an_army_needs_a_leader(chaos_list):
    assert said(chaos_list("Chaos Sorcerer"), *CODES) == [
        ("leader-missing", [], "The army has no Chaos Lord or Daemon Prince to lead it. Add one.")
    ]


def test_a_conflict_names_every_leader(chaos_list):
    report = chaos_list("Chaos Lord", "Horrors", pick("Daemon Prince", count=2))
    message = (
        "The army may have only 1 Chaos Lord or Daemon Prince, "
        "and has 3 (Chaos Lord and 2 × Daemon Prince). Keep 1."
    )
    assert said(report, *CODES) == [("leader-conflict", ["u1", "u3"], message)]


def test_an_option_makes_its_unit_the_leader(vermin_list):
    general = pick("Vermin Senator", "General")
    assert not said(vermin_list(general, "House Prefect"), *CODES)
    [(code, refs, _)] = said(vermin_list(general, "House Prefect", "Ruinous Dictator"), *CODES)
    assert (code, refs) == ("leader-conflict", ["u1", "u3"])
