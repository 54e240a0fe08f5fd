from tests.rules.xml_games import contents, said
from tests.starter.lists import pick

NONE = pick("Innate Weapons", count=0)


def test_innate_weapons_come_once_whether_named_or_not(vermin_list):
    report = vermin_list("Giant Rats", pick("Giant Rats", "Innate Weapons"))
    assert [contents(unit)["Innate Weapons"] for unit in report.units] == [1, 1]
    assert not said(report, "innate-weapons")


def test_giving_them_count_0_is_one_problem_for_all(vermin_list):
    mounted = pick("Vermin Senator", pick("Senatorial Litter", NONE))
    message = (
        "Giant Rats is a Beast, so it always has Innate Weapons. Senatorial Litter in Vermin "
        "Senator is a Mount, so it always has Innate Weapons. Put that option back."
    )
    assert said(vermin_list(pick("Giant Rats", NONE), mounted), "innate-weapons") == [
        ("innate-weapons", ["u1", "u2"], message)
    ]
