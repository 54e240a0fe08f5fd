import re


def own(tab, name, count):
    entry = next(o.id for o in tab.report.detachments[0].menu.leaves if o.name == name)
    return tab.client.post(f"{tab.url}owned/", {"entry": entry, "name": name, "count": count})


def counts(tab):
    return dict(tab.saved.army_list.owner.collection.values_list("name", "count"))


def test_a_list_shows_what_it_lacks(tab):
    for _ in range(3):
        tab.add("Cultists")
    assert "lacks" not in tab.part("verdict")
    own(tab, "Cultists", 2)
    assert "needs 3, and you own 2" in tab.part("verdict")
    assert tab.part("main").count("not owned") == 1
    assert "own 2" in tab.part("catalogue")
    own(tab, "Cultists", "")
    assert counts(tab) == {}


def test_a_count_that_is_no_number_is_refused(tab):
    assert own(tab, "Cultists", "lots").status_code == 400
    assert counts(tab) == {}


def test_the_page_saves_what_was_changed_on_it_and_can_take_in_the_list(tab, client):
    tab.add("Cultists"), tab.add("Cultists")
    address = f"{tab.url}collection/"
    fields = dict(
        re.findall(r'name="((?:own|was)-[^"]+)" value="([^"]*)"', client.get(address).text)
    )
    own(tab, "Raptors", 4)  # in another tab
    refused = client.post(address, fields | {"own-havocs": "-1"})
    assert (refused.status_code, "Havocs:" in refused.text) == (400, True)
    client.post(address, fields | {"own-havocs": "1", "whole-list": ""})
    assert counts(tab) == {"Raptors": 4, "Havocs": 1, "Cultists": 2}
