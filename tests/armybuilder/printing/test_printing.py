from armybuilder.presenters.outline import outline
from armybuilder.printing.sheet import sheet
from rules.catalogue.data import Detachment, Entry, Faction, Info, Stat
from rules.catalogue.game import Game, GameData, GameInfo
from rules.datasheets.datasheet import datasheet
from tests.starter.lists import check, pick


def test_the_sheet_has_the_rolls_and_each_rule_once(tab, client):
    for name in ("Bloodletters", "Bloodletters", "Flesh Hounds"):
        tab.add(name)
    page = client.get(f"{tab.url}print/").content.decode()
    assert page.count('<span class="tick"></span> <b>4+</b>') == 3
    assert page.count('<span class="tick"></span></td>') == 5  # Khorne's, from turn 2
    assert page.count('class="sheet-card"') == 2
    assert page.count("<b>Summoned.</b>") == 1
    assert "Illegal: 2 problems" in page


def test_the_qr_code_is_of_the_share_link(tab, client, stranger):
    link = tab.share()
    for visitor, address in ((client, tab.url), (stranger, f"{link}/")):
        page = visitor.get(f"{address}print/").content.decode()
        assert f'<p class="faint">{link}</p>' in page
        assert 'class="segno"' in page
    assert tab.url not in page


def test_a_unit_too_long_for_a_page_goes_on_without_losing_a_line():
    def profile(name, value):
        stats = [Stat(name=column, value=value) for column in ("Range", "S")[len(value) > 9 :]]
        return Info(id=name, name=name, kind="profile", stats=tuple(stats))

    guns = [profile(f"Gun {n}", str(n)) for n in range(100)]
    titan = Entry(id="titan", name="Titan", info=(*guns, profile("Saga", "Long ago. " * 900)))
    faction = Faction(
        key="f", id="f", name="F", units=(titan,), detachments=(Detachment(id="d", name="D"),)
    )
    system = Faction(key="s", id="s", name="S")
    game = Game.from_data(
        GameData(info=GameInfo(slug="g", name="G"), system=system, factions=(faction,))
    )
    made = sheet(outline(check(game, "F", pick("D", units=["Titan"])), datasheet))
    assert [card.continued for card in made.cards] == [False, True, True]
    assert [line.name for c in made.cards for t in c.weapons for line in t.lines] == [
        g.name for g in guns
    ]
    assert [name for name, _ in made.glossary] == made.cards[-1].listed_rules == ["Saga"]
