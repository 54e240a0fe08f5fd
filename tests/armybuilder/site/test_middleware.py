import gzip

import pytest


@pytest.mark.parametrize(
    "path", ["/admin/login/", "/static/editor/admin-site.css", "/no/such/page/"]
)
def test_every_response_has_a_strict_policy(db, client, path):
    response = client.get(path)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"


def test_an_unknown_host_is_refused(db, client):
    assert client.get("/admin/login/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_a_page_is_compressed_for_a_browser_that_can_read_that(db, client):
    packed = client.get("/offline/", headers={"Accept-Encoding": "gzip"})
    assert packed["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.content) == client.get("/offline/").content
