"""Both sides of a sign-in were playing the same list."""

import json

import pytest

from armybuilder.lists.models import Battle, ShareLink
from tests.armybuilder.accounts.conftest import Visitor
from tests.armybuilder.bundles.conftest import send


def killed(visitor, url):
    return [event.ref for event in visitor.get(url).context["table"].log]


def switch(visitor, url):
    number = visitor.get(url).context["set_aside"].pk
    for _ in range(2):  # a double click
        visitor.post(url, {"switch": number})


@pytest.mark.parametrize("kind", ["example", "own list"])
def test_both_games_are_kept_and_exported(starters, phone, kind):
    laptop = Visitor()
    url = other = "/games/chaos/example/play/"
    own = laptop.post("/games/chaos/example/copy/").url
    if kind == "own list":
        url, other = f"{own}play/", f"{ShareLink.objects.get().get_absolute_url()}/play/"
    for visitor, address, ref in ((laptop, url, "u1"), (phone, other, "u2")):
        visitor.post(address, {"event": json.dumps({"is": "killed", "ref": ref})})
    laptop.sign_up()
    phone.sign_in()
    assert killed(laptop, url) == ["u2"]
    assert "Switch to it" in laptop.get(url).text

    stranger = Visitor()
    stranger.post(other, {"switch": Battle.objects.get(set_aside=True).pk})
    assert (killed(stranger, other), killed(laptop, url)) == ([], ["u2"])
    export = laptop.get("/lists/export-all/").getvalue()
    for _ in range(2):
        send(stranger, {"all.zip": export})
    assert Battle.objects.count() == 4

    switch(laptop, url)
    assert killed(phone, url) == ["u1"]
    revision = laptop.get(url).context["table"].revision
    laptop.post(url, {"do": "new-game", "revision": revision})
    switch(laptop, url)
    assert killed(laptop, url) == ["u2"]
    assert "Switch to it" not in laptop.get(url).text
