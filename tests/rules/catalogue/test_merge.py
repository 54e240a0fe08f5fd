from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.data import Entry, Faction
from rules.catalogue.game import GameData, GameInfo
from rules.catalogue.merge import merge


def game(*units):
    return GameData(
        info=GameInfo(slug="g", name="G"),
        system=Faction(key="s", id="s", name="S"),
        factions=(Faction(key="f", id="f", name="Orcs", units=units),),
    )


def unit(unit_id, points=10, **fields):
    return Entry(id=unit_id, costs={"pts": points}, **{"name": unit_id.title()} | fields)


def test_edits_to_different_fields_of_one_unit_both_survive():
    merged = merge(game(unit("a")), game(unit("a", 12)), game(unit("a", name="New")))
    assert merged == (game(unit("a", 12, name="New")), [])


def test_a_conflict_keeps_the_edit_and_says_where():
    merged = merge(game(unit("boss")), game(unit("boss", 12)), game(unit("boss", 15)))
    assert merged.data == game(unit("boss", 12))
    assert merged.conflicts == [("Orcs › Boss › pts", "“12”", "“15”")]
    sides = (game(unit("boss", points)) for points in (10, 12, 15))
    assert merge(*sides, yielded=merged.conflicts).data == game(unit("boss", 15))


def test_both_sides_add_and_remove():
    a, b, c, d, e = map(unit, "abcde")
    assert merge(game(a, b, c), game(b, c, d), game(e, a, b)) == (game(e, b, d), [])


def test_removing_what_the_other_side_changed_is_a_conflict():
    base, changed = game(unit("a"), unit("b")), game(unit("a", 1), unit("b"))
    for edited, update in [(changed, game(unit("b"))), (game(unit("b")), changed)]:
        merged = merge(base, edited, update)
        assert merged.data == edited
        assert len(merged.conflicts) == 1


def test_repeated_ids_are_told_apart_by_their_order():
    def twins(first, second):
        return game(unit("a", first), unit("a", second))

    assert merge(twins(1, 2), twins(5, 2), twins(1, 6)) == (twins(5, 6), [])


prices = st.dictionaries(st.sampled_from("abcd"), st.integers(1, 3))


@given(prices, prices, prices)
def test_an_edit_always_wins_and_all_else_follows_the_update(base, edited, update):
    games = [game(*(unit(*item) for item in side.items())) for side in (base, edited, update)]
    result = {u.id: u.costs["pts"] for u in merge(*games).data.factions[0].units}
    for key in "abcd":
        assert result.get(key) == (update if edited.get(key) == base.get(key) else edited).get(key)
