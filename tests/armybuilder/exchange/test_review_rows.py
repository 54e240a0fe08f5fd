from armybuilder.presenters.review import rows
from rules.formats.text.review import GUESSED, MATCHED, Candidate, Review, ReviewLine


def line(number, depth, text, *names, status=MATCHED):
    found = [Candidate(name, name) for name in names]
    kind = "option" if depth else "unit"
    place = {"id": f"{number}.{depth}", "number": number, "depth": depth, "kind": kind}
    return ReviewLine(**place, text=text, status=status, match=found[0], candidates=found)


def shown(*lines):
    return rows(Review(army=None, game=None, lines=list(lines)), {})


def test_wargear_that_several_models_share_is_no_choice():
    names = ("Chief › Sling", "Raider › Sling")
    sure, guess = shown(line(1, 1, "9x Sling", *names), line(2, 1, "Slng", *names, status=GUESSED))
    assert (sure.options, sure.outcome) == ([], "Sling")
    assert [name for _, name in guess.options] == [*names, "Leave unmatched"]


def test_a_setting_given_by_its_value_alone_is_one_row():
    found = shown(
        line(1, 0, "Mud Host", "Formation"),
        line(1, 1, "Mud Host", "Mud Host"),
        line(2, 0, "Slinger (90): Sling", "Slinger"),
        line(2, 1, "Sling", "Sling"),
    )
    assert [row.outcome for row in found] == ["Formation: Mud Host", "Slinger", "Sling"]
