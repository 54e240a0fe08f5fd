import re
import struct

import pytest
from django.test import Client

from armybuilder.offline import assets

EXAMPLE = "/games/chaos/example/"


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client):
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        png = assets.read(icon["src"].removeprefix("/static/"))
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", png[16:24]))


@pytest.mark.parametrize("page", [f"{EXAMPLE}offline/", f"{EXAMPLE}play/", "/offline/"])
def test_the_worker_keeps_every_file_that_a_kept_page_uses(starters, client, page):
    used = set(
        re.findall(r'(?:src|href)="(/static/(?!offline/\w+-\d+\.png)[^"#]+)', client.get(page).text)
    )
    worker = client.get("/service-worker.js").text
    assert used
    assert [url for url in used if f'"{url}"' not in worker] == []


def test_a_copy_is_sent_to_its_owner_alone_and_only_when_it_has_changed(starters, client):
    url = client.post(f"{EXAMPLE}copy/")["Location"] + "offline/"
    copy = client.get(url)
    assert "Arrival odds" in copy.text
    assert client.get(url, headers={"If-None-Match": copy["ETag"]}).status_code == 304
    assert client.get(url, headers={"If-None-Match": '"older"'}).status_code == 200
    assert Client().get(url, headers={"If-None-Match": copy["ETag"]}).status_code == 404
