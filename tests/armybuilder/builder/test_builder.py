import re
from html import unescape

import pytest

from armybuilder.common.templatetags.ui import rule_text
from armybuilder.games.models import Unit
from armybuilder.games.publishing import publish
from rules.errors import InputError
from tests.factories import OptionFactory

MARKUP = '<img src=x onerror="alert(1)">'


def offered(page):
    return re.findall(r'class="item-name">([^<]+?) *<', page)


def test_the_catalogue_is_searched_by_name_and_by_trait(tab):
    assert offered(tab.part("catalogue", q="BLOOD letters")) == ["Bloodletters"]
    assert "Flesh Hounds" in offered(tab.part("catalogue", q="khorne"))
    assert "Nothing matches “zzz”" in tab.part("catalogue", q="zzz")


def test_a_barred_unit_stays_on_offer_and_says_why(tab):
    tab.add("Chaos Lord")
    page = tab.part("catalogue", q="prince")
    assert offered(page) == ["Daemon Prince"]
    assert "may have only 1 Chaos Lord or Daemon Prince, and has Chaos Lord" in page


def test_what_the_data_hides_is_behind_a_switch(tab, client):
    lord = tab.add("Chaos Lord")
    closed, opened = (
        unescape(client.get(tab.url, {"open": lord, "hidden": hidden}).content.decode())
        for hidden in ("", "1")
    )
    assert "that the data hides" in closed
    assert "Axe of Khorne" not in closed
    assert "Axe of Khorne" in opened
    assert "Not available while Chaos Lord has no Mark of Khorne" in opened


def test_a_trigger_switch_is_saved_and_changes_the_odds(tab):
    tab.add("Bloodletters")
    assert 'title="5/6"' in tab.part("odds")
    tab.edit("trigger", name="Khorne", on="1")
    assert 'title="17/18"' in tab.part("odds")


def test_markup_stays_text(tab, client, stranger):
    unit = tab.add("Bloodletters")
    for ref in ("", unit):
        tab.edit("rename", ref=ref, name=MARKUP)
        tab.edit("notes", ref=ref, notes=f"</textarea>{MARKUP}")
    tab.edit("size", ref=unit, size=40, open=unit)
    paths = (tab.url, "/lists/", "/", tab.share())
    for page in (tab.html, *(client.get(path).content.decode() for path in paths)):
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


def test_a_view_that_names_nothing_still_opens(tab, client):
    query = {"open": "nope", "into": "u99", "hidden": "x", "from": "nobody", "q": "\0"}
    assert "Standard Chart" in client.get(tab.url, query).content.decode()


def test_a_list_keeps_its_release(start):
    old = start()
    old.add("Bloodthirster")
    unit = Unit.objects.get(name="Bloodthirster")
    unit.costs = {"pts": 200}
    unit.save()
    publish(unit.faction.game)
    new = start()
    new.add("Bloodthirster")
    assert (old.report.points, new.report.points) == (140, 200)


def test_data_with_a_link_cycle_is_not_published(tab):
    unit = Unit.objects.get(name="Bloodthirster")
    OptionFactory(faction=unit.faction, parent=unit, kind="link", target=unit.data_id)
    with pytest.raises(InputError, match="Bloodthirster"):
        publish(unit.faction.game)


def test_a_units_stats_can_be_read_before_adding_it(tab):
    page = tab.pane("preview", parent="d1", entry="bloodthirster")
    assert "140 pts" in page
    assert '<th scope="col">WS</th>' in page
    assert tab.units == []
    assert "no such unit" in tab.pane("preview", parent="d1", entry="squig")


def test_rule_text_keeps_its_emphasis_and_nothing_else():
    shown = rule_text("**^^Hero^^** <i>only</i>")
    assert shown == '<b><span class="keyword">Hero</span></b> &lt;i&gt;only&lt;/i&gt;'


def test_the_catalogue_can_show_only_what_fits(start):
    tab = start(limit=100)
    assert "Bloodthirster" in tab.part("catalogue")
    fitting = tab.part("catalogue", fits=1)
    assert ("Bloodthirster" in fitting, "Cultists" in fitting) == (False, True)


def test_an_option_can_be_read_before_it_is_taken(tab):
    ref = tab.add("Havocs")
    key = next(o.key for o in tab.report.units[0].menu.leaves if o.name == "Lascannon")
    assert '<td>48"</td>' in tab.pane("preview", parent=ref, entry=key)
    assert "Lascannon" not in [pick.name for pick in tab.report.tree.picks]
