from tests.rules.xml_games import said
from tests.starter.lists import pick


def test_a_daemon_without_a_host_is_only_a_warning(chaos_list):
    report = chaos_list("Daemon Prince", "Bloodthirster", "Horrors", "Horrors")
    message = (
        "Bloodthirster needs 1 character to possess, and the army has none, so 1 will never "
        "arrive. Add a character, such as a squad champion."
    )
    assert said(report) == [("no-host", ["u2"], message)]
    assert report.legal


def test_each_daemon_needs_a_host_of_its_own(chaos_list):
    daemons, squad = ("Bloodthirster", "Lord of Change"), pick("Havocs", "Aspiring Champion")
    assert said(chaos_list(*daemons, squad), "no-host")[0][1] == ["u1", "u2"]
    assert not said(chaos_list(*daemons, squad, squad), "no-host")
