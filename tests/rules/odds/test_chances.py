from fractions import Fraction

import pytest

from rules.errors import InputError
from rules.odds.chances import exact, parse_chance, percent


@pytest.mark.parametrize(
    ("chance", "spellings"),
    [
        (0, ["0", "no", " No ", "0%", "0/3", "0.0"]),
        (1, ["1", "YES", "100%", "6/6", "1."]),
        (Fraction(1, 2), ["1/2", "0.5", ".5", "50%", "50 %", "3 / 6"]),
        (Fraction(1, 10), ["0.1", "10%"]),
        (Fraction(1, 8), ["12.5%"]),
    ],
)
def test_a_chance_can_be_spelt_in_many_ways(chance, spellings):
    assert {parse_chance(text) for text in spellings} == {chance}


@pytest.mark.parametrize(
    "text", ["", "%", "2", "3/2", "101%", "-1/2", "1/0", "nan", "1e-999999999", "half", "0. 5"]
)
def test_what_is_no_chance_is_named(text):
    with pytest.raises(InputError, match=f"“{text}” is not a chance from 0 to 1"):
        parse_chance(text)


def test_an_endless_chance_is_refused():
    with pytest.raises(InputError, match="too long"):
        parse_chance("0." + "3" * 10_000)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/100000", "<1%"),
        ("1/100", "1%"),
        ("1/8", "13%"),
        ("5/6", "83%"),
        ("99/100", "99%"),
        ("99999/100000", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_what_is_certain_shows_as_0_or_100_percent(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_fraction_of_any_length_can_be_written():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
