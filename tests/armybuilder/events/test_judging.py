import re

import pytest
from django.test import Client

from armybuilder.events.models import Entry, Event
from armybuilder.games.list_files import export
from armybuilder.games.releases import find_game
from tests.armybuilder.editor.releasing.conftest import keeper, saved_list  # noqa: F401
from tests.armybuilder.events.conftest import Entrant, words
from tests.armybuilder.events.test_events import table
from tests.factories import EventFactory, PlayerFactory


def decide(judge, entrant, do, **fields):
    return judge.post(entrant.entry.get_absolute_url(), {"do": do} | fields)


def set_up(client, event, **fields):
    return client.post(f"{event.get_absolute_url()}setup/", fields)


def test_who_is_missing_follows_the_pasted_names_and_renames(event, ann, text, client):
    set_up(client, event, limit=1500, expected="1. Lee, Ann\r\n2. Bo Ek\r\n\r\n- Zoë Ray")
    bo = Entrant().hand_in(event, "Bosse", text)
    Entrant().hand_in(event, "zoe ray", text)
    assert "1 missing Bo Ek" in words(client.get(event.get_absolute_url()))
    decide(client, bo, "rename", name="Bo Ek")
    assert "Nobody is missing" in client.get(event.get_absolute_url()).text
    bo.hand_in(event, "Bosse", text + "\n")
    assert Entry.objects.count() == 3


def test_a_list_is_sent_back_and_needs_approval_again_once_replaced(
    event, ann, text, shorter, client
):
    assert "Write why" in decide(client, ann, "send-back").text
    decide(client, ann, "send-back", note="No Nurglings, please")
    for page in (ann.sees, words(ann.get("/lists/"))):
        assert "Sent back" in page
        assert "No Nurglings, please" in page
    decide(client, ann.hand_in(event, "Ann Lee", shorter), "approve")
    assert "Approved" in words(ann.get("/lists/"))
    ann.hand_in(event, "Ann Lee", text).hand_in(event, "Ann Lee", f"{text}\nThanks")
    assert ann.entry.status == ""
    assert "+ Nurglings" in words(client.get(ann.entry.get_absolute_url()))


def test_nobody_approves_a_list_that_they_have_not_seen(event, ann, shorter, client):
    url = event.get_absolute_url()
    seen = re.search(r'name="seen" value="(\d+)"', client.get(url).text)[1]
    ann.hand_in(event, "Ann Lee", shorter)
    assert "has changed since" in decide(client, ann, "approve", seen=seen).text
    client.post(f"{url}approve/", {"seen": seen})
    assert ann.entry.status == ""
    client.post(f"{url}approve/", {"seen": int(seen) + 1})
    assert ann.entry.status == "approved"


def test_a_verdict_is_overruled_with_a_reason_which_the_table_has(event, ann, client):
    set_up(client, event, limit=1490)
    assert "overrule that with a reason" in decide(client, ann, "approve").text
    decide(client, ann, "allow", note="Agreed with all")
    (row,) = table(client, event.get_absolute_url())
    assert list(row) == ["List", "From", "Faction", "Points", "Limit", "Verdict", "Reasons", "Page"]
    assert (row["Verdict"], row["Reasons"][:26]) == ("legal", "Overruled: Agreed with all")
    assert "Overruled: allowed: Agreed with all" in ann.sees


def test_an_invited_judge_signs_their_decisions_until_the_link_is_revoked(event, ann, client):
    set_up(client, event, do="invite", judge="Jo")
    link, jo = event.invitations.get(), Client()
    assert jo.post(link.get_absolute_url()).url == event.get_absolute_url()
    decide(jo, ann, "approve")
    assert "Approved Jo ·" in ann.sees
    assert "Spring Clash" in jo.get("/events/").text
    set_up(client, event, do="revoke", token=link.pk)
    assert decide(jo, ann, "reopen").status_code == 404
    assert Client().post(link.get_absolute_url()).status_code == 404
    assert ann.entry.status == "approved"


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"units": "nurglings"}, "Event rule: Nurglings is not allowed."),
        ({"keywords": "Greater Daemon"}, "Event rule: Bloodthirster is not allowed."),
        ({"max": "1"}, "at most 1 × Nurglings, and has 2"),
    ],
)
def test_the_events_own_rules_hold_for_old_lists_and_new(event, client, rule, reason):
    text = "Chaos Space Marines\nChaos Lord\nBloodthirster\n5 Chaos Space Marines\n10 Cultists\n"
    text += "3 Nurglings\n3 Nurglings\n"
    ann = Entrant().hand_in(event, "Ann", text)
    decide(client, ann, "approve")
    assert ann.entry.status == "approved"
    set_up(client, event, do="rule", **rule)
    for entrant in (ann, Entrant().hand_in(event, "Bo", text)):
        assert (entrant.entry.verdict, entrant.entry.status) == ("illegal", "")
        assert reason in entrant.sees
    set_up(client, event, do="no-rule", rule=Event.objects.get().rules[0]["id"])
    assert ann.entry.verdict == "legal"


def test_a_rule_with_a_slip_is_refused(event, client):
    assert "Did you mean" in set_up(client, event, do="rule", units="Nurgelings").text
    assert "Name the units" in set_up(client, event, do="rule").text
    assert Event.objects.get().rules == []


def test_a_newer_release_is_previewed_and_then_moved_to(keeper, saved_list, client):  # noqa: F811
    old, organiser = find_game("skirmish").release, Client()
    event = EventFactory(owner=PlayerFactory(client=organiser), release_id=old, limit=52)
    texts = {
        "Ann": export(saved_list("Boss").report, "json"),
        "Bo": export(saved_list().report, "json"),
    }
    ann, bo = (Entrant().hand_in(event, name, file.decode()) for name, file in texts.items())
    url = event.get_absolute_url()
    organiser.post(f"{url}approve/")
    keeper.edit("boss", costs={"p": 55})
    keeper.publish()
    page = words(organiser.get(f"{url}move/"))
    assert "changes 1 of 2 lists Ann 50 → 55 pts Legal → Illegal Needs approval again" in page
    assert ann.entry.points == 50
    organiser.post(f"{url}move/", {"release": find_game("skirmish").release})
    assert (ann.entry.points, ann.entry.status, bo.entry.status) == (55, "", "approved")
    assert ann.entry.attempts.get().release_id == old
