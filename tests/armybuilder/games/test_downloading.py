import socket

import pytest

from armybuilder.games import downloading
from armybuilder.games.downloading import download, follow_redirect
from armybuilder.games.library import Repository, find_repository, listed_games
from rules.errors import InputError
from tests.battlescribe_files import catalogue, system
from tests.data_host import Server, redirect, send

FILES = {"orcs.cat": catalogue(), "skirmish.gst": system()}
ARCHIVE = "/club/skirmish/archive/HEAD.zip"


def fetch(name="club/skirmish", progress=lambda *step: None):
    return download(find_repository(name), progress)


def refusal(name="club/skirmish"):
    with pytest.raises(InputError) as caught:
        fetch(name)
    return str(caught.value)


def test_the_library_has_the_published_list(shared):
    rows = (shared / "games.tsv").read_text("utf-8").splitlines()[1:]
    assert {tuple(row.split("\t")) for row in rows} <= set(listed_games())


def test_each_listed_game_is_found_by_each_of_its_names():
    for repository, game in listed_games():
        bare = "".join(filter(str.isalnum, game)).upper()
        for name in (game, bare, repository, repository.lower(), repository.split("/")[1]):
            assert find_repository(name) == Repository(repository)


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (" the 9th age ", "BSData/The-9th-Age/archive/HEAD.zip"),
        ("Kill Team@v1.2", "BSData/wh40k-killteam/archive/v1.2.zip"),
        ("a_b/c.d@fix/points", "a_b/c.d/archive/fix/points.zip"),
        ("a/b@é#1%2e@x", "a/b/archive/%C3%A9%231%252e%40x.zip"),
        ("https://data.example/a/b.git", "a/b/archive/HEAD.zip"),
    ],
)
def test_a_name_gives_an_address_on_the_data_host(settings, text, path):
    settings.DATA_HOST = "https://data.example"
    assert find_repository(text).archive_url == f"https://data.example/{path}"


@pytest.mark.parametrize(
    "text",
    [
        *("", "@", "../b", "a/..", "a/.", "/b", "a/b/c", "//other.example/b", "a b/c", "é/b"),
        *("a/b?c", "a/b#c", "a/%2e%2e", "a/b\0", "https://other.example/a/b", "a/" + "b" * 101),
        *("a/b@", "a/b@../../c/d", "a/b@/c", "a/b@c//d", "a/b@c d", "a/b@c?d", "a/b@c\r\nX: y"),
        *("a/b@c\\d", "a/b@\udc80", "\udc80", "a/b@" + "c" * 201),
    ],
    ids=ascii,
)
def test_what_is_no_repository_is_refused(text):
    with pytest.raises(InputError) as caught:
        find_repository(text)
    assert str(caught.value).isprintable()


def test_a_near_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean “Warhammer: The Old World”"):
        find_repository("old world")


def test_two_archives_of_the_same_files_are_one_download(data_host):
    first_archive, first = data_host.offer("club/skirmish", FILES), fetch()
    assert first.files == FILES
    assert data_host.offer("club/skirmish", dict(reversed(FILES.items()))) != first_archive
    assert fetch() == first
    data_host.offer("club/skirmish", FILES | {"orcs.cat": catalogue(boss=51)})
    assert fetch().digest != first.digest


def test_a_download_reports_how_far_it_is(data_host, monkeypatch):
    monkeypatch.setattr(downloading, "_SECONDS_BETWEEN_REPORTS", 0.01)
    archive, steps = data_host.offer("club/skirmish", FILES), []

    def in_two_parts(request):
        send(archive[:100], Content_Length=len(archive))(request)
        while len(steps) < 2 and not data_host.closing.wait(0.01):
            pass
        request.wfile.write(archive[100:])

    data_host.answer("club/skirmish", in_two_parts)
    assert fetch(progress=lambda *step: steps.append(step)).files == FILES
    assert steps[1][1:] == (100, len(archive))


def test_a_missing_repository_or_branch_is_named(data_host):
    assert f"(404): {data_host.host} has no public repository club/skirmish." in refusal()
    assert "no branch, tag or commit “v9”" in refusal("club/skirmish@v9")


def chunks(body):
    return send(b"%x\r\n%s" % (len(body) + 9, body), Transfer_Encoding="chunked")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda zip: send(status=429), "error 429 (Too Many Requests)"),
        (lambda zip: send(status=599), "error 599."),
        (lambda zip: send(zip[:200], Content_Length=900), "cut off after 200 bytes of 900 bytes"),
        (lambda zip: send(zip[:200]), "broken or cut off"),
        (lambda zip: chunks(zip[:200]), "cut off after 200 bytes."),
        (lambda zip: lambda request: None, "closed the connection"),
        (lambda zip: lambda request: request.wfile.write(b"220 hello\r\n"), "other than HTTP"),
        (lambda zip: send(b"<html>Sign in to the wifi"), "other than a zip archive"),
        (lambda zip: send(), "an empty answer"),
        (lambda zip: send(zip, Content_Length=10**12), "larger than the 50 MB allowed"),
        (lambda zip: send(status=302), "no web address"),
    ],
)
def test_a_bad_answer_names_its_cause(data_host, answer, cause):
    data_host.answer("club/skirmish", answer(data_host.offer("club/skirmish", FILES)))
    assert cause in refusal()


def test_an_endless_archive_is_refused(data_host):
    def endless(request):
        send(b"PK\3\4")(request)
        while not data_host.closing.is_set():
            request.wfile.write(bytes(2**20))

    data_host.answer("club/skirmish", endless)
    assert "larger than the 50 MB allowed" in refusal()


def dripping(host, start, drop):
    def answer(request):
        request.wfile.write(start)
        while not host.closing.wait(0.01):
            request.wfile.write(drop)

    return answer


@pytest.mark.parametrize(
    ("start", "drop"),
    [
        (b"", b""),
        (b"HTTP/1.0 200 OK\r\nServer: ", b"x"),
        (b"HTTP/1.0 200 OK\r\n\r\nPK", b""),
        (b"HTTP/1.0 200 OK\r\n\r\nPK", b"x"),
    ],
)
def test_silence_and_a_slow_drip_are_stalls(data_host, monkeypatch, start, drop):
    monkeypatch.setattr(downloading, "STALL_SECONDS", 0.1)
    data_host.answer("club/skirmish", dripping(data_host, start, drop))
    assert "stalled" in refusal()


def test_a_download_that_never_stalls_still_has_an_end(data_host, monkeypatch):
    monkeypatch.setattr(downloading, "STALL_BYTES", 1)
    monkeypatch.setattr(downloading, "MAX_SECONDS", 0.1)
    data_host.answer("club/skirmish", dripping(data_host, b"HTTP/1.0 200 OK\r\n\r\n", b"x"))
    assert "minutes allowed" in refusal()


def test_no_network_is_named(data_host, settings, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.DATA_HOST = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "Cannot connect to 127.0.0.1" in refusal()

    def no_names(*_):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", no_names)
    assert "Is the network down?" in refusal()


def test_a_third_host_is_never_asked(data_host):
    third = Server()
    third.answers["/a.zip"] = send(data_host.offer("club/skirmish", FILES))
    data_host.answer("club/skirmish", redirect(f"{third.url}/a.zip"))
    cause = refusal()
    third.close()
    assert f"redirects to {third.host}. Games are downloaded only from {data_host.host}" in cause
    assert third.requests == []


def test_a_renamed_repository_is_followed_but_not_in_circles(data_host):
    data_host.offer("club/renamed", FILES)
    data_host.answers[ARCHIVE] = redirect("/club/renamed/archive/HEAD.zip")
    assert fetch().files == FILES
    data_host.answers[ARCHIVE] = redirect(ARCHIVE)
    assert "more than the 5 times allowed" in refusal()


@pytest.mark.parametrize(
    ("visited", "location", "cause"),
    [
        (["https://github.com/a"], "https://codeload.github.com/a", None),
        (["https://github.com/a"], "https://github.com/b", None),
        (["https://github.com/a"], "https://other.example/a", "only from github.com"),
        (["https://github.com/a"], "https://codeload.github.com.example/a", "only from"),
        (["https://github.com/a"], "https://codeload.github.com:8443/a", "only from"),
        (["https://github.com/a"], "https://codeload.github.com@other.example/", "no web address"),
        (["https://github.com/a"], "http://codeload.github.com/a", "HTTPS to plain HTTP"),
        (["https://a.example/"], "https://b.example/", None),
        (["https://a.example/"], "http://b.example/", "HTTPS to plain HTTP"),
        (["https://a.example/", "https://b.example/"], "https://B.example:443/c", None),
        (["https://a.example/", "https://b.example/"], "//c.example/", "only from a.example"),
        (["http://a.example/"], "file:///data.zip", "no web address"),
        (["http://a.example/"], "ftp://b.example/", "no web address"),
        (["http://a.example/"], "http://[", "no web address"),
        (["http://a.example/"], "http://b.example:x/", "no web address"),
    ],
)
def test_where_a_redirect_may_lead(visited, location, cause):
    if cause:
        with pytest.raises(InputError, match=cause):
            follow_redirect(visited, location)
    else:
        assert follow_redirect(visited, location) == location
