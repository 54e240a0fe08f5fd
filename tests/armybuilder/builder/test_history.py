def rows(tab, **query):
    found = tab.client.get(f"{tab.url}history/", query).context["rows"]
    return [(row.summary, row.points, row.gain) for row in found]


def test_the_history_says_what_changed(tab, monkeypatch):
    tab.add("Chaos Lord")
    tab.edit("undo").edit("redo")
    tab.saved.army_list.versions.filter(number=2).update(points=None)
    monkeypatch.setattr("armybuilder.builder.views.history._PAGE", 2)
    assert rows(tab) + rows(tab, page=2) == [
        ("Redone: Added Chaos Lord", 60, 60),
        ("Undone: Added Chaos Lord", 0, -60),
        ("Added Chaos Lord", 60, 60),
        ("Started the list", 0, 0),
    ]


def test_a_version_is_shown_to_its_owner_and_restored_as_a_new_one(tab, client, stranger):
    tab.edit("remove", ref=tab.add("Horrors"))
    assert "Horrors" in client.get(f"{tab.url}history/2/").text
    assert client.get(f"{tab.url}history/{10**30}/").status_code == 404
    assert stranger.get(f"{tab.url}history/2/").status_code == 404
    for _ in range(2):
        tab.post("restore", number=2)
    assert (tab.units, tab.saved.version.number) == (["Horrors"], 4)
    assert "no version" in tab.edit("restore", number=10**30).notice["error"]
    assert tab.edit("undo").units == []


def test_a_version_records_its_kind_of_edit(tab):
    ref = tab.add("Havocs")
    tab.edit("rename", ref=ref, name="Updated to release 9")
    tab.edit("undo").edit("redo").edit("restore", number=1)
    kinds = tab.saved.army_list.versions.order_by("number").values_list("kind", flat=True)
    assert list(kinds) == ["start", "unit", "rename", "undo", "redo", "restore"]
