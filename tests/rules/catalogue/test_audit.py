import pytest

from rules.catalogue.audit import audit, refuse_cycles, summary
from rules.catalogue.data import Entry, Faction, FactionLink, Info, TraitLink
from rules.catalogue.game import GameData, GameInfo
from rules.catalogue.logic import Condition, Modifier
from rules.errors import InputError


def game(*units, **fields):
    faction = Faction(key="f", id="f", name="Orcs", units=units, **fields)
    system = Faction(key="s", id="s", name="S")
    return GameData(info=GameInfo(slug="g", name="G"), system=system, factions=(faction,))


def link(target):
    return Entry(id=f"to-{target}", kind="link", target=target)


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"target": "x"}, "a link"),
        ({"default": "x"}, "a default option"),
        ({"traits": (TraitLink(target="x"),)}, "a trait"),
        ({"info": (Info(id="i", kind="link", target="x"),)}, "a rule or stat line"),
        (
            {"modifiers": (Modifier(type="set", conditions=(Condition(type="atLeast", of="x"),)),)},
            "a condition on",
        ),
        ({"modifiers": (Modifier(type="juggle"),)}, "a modifier of type “juggle”"),
    ],
)
def test_each_fault_is_found_and_placed(fields, kind):
    (finding,) = audit(game(Entry(id="boss", name="Boss", **fields)))
    assert finding.kind.startswith(kind)
    assert finding.where == "Boss in Orcs"


def test_findings_are_summed_up_by_kind():
    lines = summary(
        audit(game(link("x"), link("y"), links=(FactionLink(target="z", name="Elves"),)))
    )
    assert lines == [
        "1 × a link to a faction that is not installed (Elves in Orcs)",
        "2 × a link to something that does not exist (such as to-x in Orcs)",
    ]


def test_only_a_link_that_leads_back_is_a_cycle():
    sword = Entry(id="sword", name="Sword")
    sound = game(Entry(id="a", entries=(link("sword"), link("sword"))), shared=(sword,))
    refuse_cycles(sound)
    assert audit(sound) == []
    looped = (Entry(id="a", entries=(link("b"),)), Entry(id="b", entries=(link("a"),)))
    with pytest.raises(InputError, match="cycle of links: a > to-b > b > to-a > a"):
        refuse_cycles(game(shared=looped))
