import socket

import ifaddr
import pytest
from django.core.management import call_command

from armybuilder.management.commands import serve as command
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def serve(monkeypatch, settings, capsys):
    """Runs the command up to the point where it would serve, and only ever binds to loopback."""
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", ["localhost"]
    create_server = socket.create_server
    monkeypatch.setattr(command, "serve_alone", lambda listener: None)

    def run(*arguments, adapters=None):
        def on_loopback(address, **options):
            run.host = address[0]
            return create_server(("127.0.0.1", address[1]))

        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in (adapters or {}).items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(socket, "create_server", on_loopback)
        call_command("serve", "--port", "0", *arguments)
        return capsys.readouterr().out

    return run


def test_it_stays_on_this_computer_and_offers_an_admin_link_while_there_is_no_admin(
    serve, settings
):
    assert "/admin/setup/" in serve()
    assert (serve.host, settings.PUBLIC_URL) == ("127.0.0.1", "")
    UserFactory(admin=True)
    assert "/admin/setup/" not in serve()


def test_lan_offers_the_address_of_the_real_network(serve, settings):
    output = serve(
        "--lan", adapters={"lo": "127.0.0.1", "docker0": "192.0.2.1", "wlan0": "192.0.2.7"}
    )
    assert serve.host == "0.0.0.0"
    assert settings.PUBLIC_URL.startswith("http://192.0.2.7:")
    assert "192.0.2.7" in settings.ALLOWED_HOSTS
    assert settings.PUBLIC_URL in output
    assert "█" in output


def test_lan_keeps_a_public_address_that_is_set(serve, settings):
    settings.PUBLIC_URL = "https://lists.example.org"
    serve("--lan", adapters={"eth0": "192.0.2.7"})
    assert settings.PUBLIC_URL == "https://lists.example.org"


def test_what_stops_it_is_one_line(serve, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        cases = {
            "is in use": ["--port", str(busy.getsockname()[1])],
            "from 0 to 65535": ["--port", "70000"],
            "not “http”": ["--port", "http"],
            "on no network": ["--lan"],
        }
        for message, arguments in cases.items():
            with pytest.raises(SystemExit, match="2"):
                serve(*arguments)
            (line,) = capsys.readouterr().err.splitlines()
            assert message in line
