import pytest

from armybuilder.lists import store
from armybuilder.lists.stale import merge
from rules.army.battle_plan import AlliesPlan, BattlePlan, Deployment
from rules.editing import arranging
from rules.errors import InputError
from tests.armybuilder.conftest import Tab


@pytest.mark.parametrize(
    ("newer", "older", "applies"),
    [
        (("size", {"size": 9}), ("size", {"size": 7}), False),
        (("size", {"size": 9}), ("size", {"size": 9}), True),
        (("size", {"size": 9}), ("size", {"step": 1}), True),
        (("size", {"size": 9}), ("remove", {}), False),
        (("size", {"size": 9}), ("rename", {"name": "Red"}), True),
        (("notes", {"notes": "Paint"}), ("remove", {}), False),
        (("remove", {}), ("size", {"size": 7}), False),
        (("limit", {"limit": 900}), ("limit", {"limit": 800}), False),
        (("limit", {"limit": 900}), ("remove", {}), True),
        (("limit", {"limit": 900}), ("restore", {"number": 1}), False),
    ],
)
def test_a_stale_edit_applies_or_is_explained(tab, client, newer, older, applies):
    ref = tab.add("Chaos Space Marines")
    stale = Tab(client, tab.url)
    army = tab.edit(newer[0], ref=ref, **newer[1]).saved.army
    stale.edit(older[0], ref=ref, **older[1])
    assert stale.response.status_code == (200 if applies else 400)
    if not applies:
        assert "another tab" in stale.notice["error"]
        assert tab.saved.army == army


def test_options_clash_only_where_one_replaces_another(tab, client):
    lord = tab.add("Chaos Lord")
    first = Tab(client, tab.url)
    tab.choose(lord, "Mighty Champion")
    assert "another tab" in first.choose(lord, "Exalted Champion").notice["error"]
    squad = tab.add("Chaos Space Marines")
    second = Tab(client, tab.url)
    tab.edit("size", ref=squad, size=9)
    assert second.choose(squad, "Aspiring Champion").notice["error"] == ""


def test_traits_pairings_and_order_are_not_overwritten(start, client):
    tab = start("epic", "space-marines", 3000)
    hawk, other, assault = (
        tab.add_detachment(name, "cursed-founding")
        for name in ("Thunderhawk", "Thunderhawk", "Assault")
    )
    stale = Tab(client, tab.url)
    tab.edit("trait", ref=hawk, trait="apparitions")
    tab.edit("pair", ref=assault, kind="carried_by", to=hawk)
    tab.edit("move", ref=hawk, past=other)
    for action, fields in (
        ("trait", {"ref": hawk}),
        ("pair", {"ref": assault, "kind": "carried_by", "to": other}),
        ("move", {"ref": hawk, "past": other}),
        ("remove", {"ref": assault}),
    ):
        assert "would undo that" in stale.post(action, **fields).text


def test_a_tabs_own_waiting_edits_do_not_clash_with_each_other(tab, client):
    stale = Tab(client, tab.url)
    tab.add("Horrors")
    assert [stale.post("limit", limit=n).status_code for n in (700, 800)] == [200, 200]


def test_plan_settings_merge_one_by_one():
    mine = BattlePlan(deployments={"u1": Deployment()}, allies=AlliesPlan(distance=3))
    theirs = BattlePlan(deployments={"u2": Deployment()}, allies=AlliesPlan(own_edge=False))
    assert merge(BattlePlan(), mine, theirs) == BattlePlan(
        deployments={"u1": Deployment(), "u2": Deployment()},
        allies=AlliesPlan(own_edge=False, distance=3),
    )
    with pytest.raises(InputError, match="another tab"):
        merge(BattlePlan(), mine, BattlePlan(allies=AlliesPlan(distance=4)))


def test_an_edit_that_waits_out_a_restored_backup_leaves_no_gap(tab, client):
    tab.add("Chaos Lord")
    army_list = tab.saved.army_list

    def rename(current):
        army_list.versions.filter(number=2).delete()
        return store.Change(arranging.rename(current.army, "", "Late"), "rename", "Renamed")

    store.save_edit(army_list, "key", "tab", rename)
    assert (tab.saved.version.number, tab.saved.army.name, tab.units) == (2, "Late", [])
    assert client.get(f"{tab.url}history/").status_code == 200


def test_an_edit_to_a_list_that_is_purged_meanwhile_is_explained(tab):
    army_list = tab.saved.army_list

    def rename(current):
        tab.saved.army_list.delete()
        return store.Change(arranging.rename(current.army, "", "Late"), "rename", "Renamed")

    with pytest.raises(InputError, match="deleted for good"):
        store.save_edit(army_list, "key", "tab", rename)
