import pytest
from django.urls import get_resolver, resolve

from armybuilder.throttle import limits
from tests.armybuilder.routes.conftest import JUDGES_NOTE, MARKUP, OWN_NOTES, PRIVATE
from tests.armybuilder.routes.table import (
    ANYONE,
    AUDIENCES,
    LINK_HOLDER,
    OFFICIALS,
    READERS,
    VISITORS,
)


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        yield from (
            routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]
        )


def is_refusal(visit):
    """Django's admin sends a visitor to its sign-in, or home from a row that it won't show."""
    goes_to = visit.response.get("Location", "")
    turned_away = goes_to.startswith("/admin/login/") or goes_to == "/admin/"
    return turned_away or visit.response.status_code in (403, 404, 405)


def faults(site, route, visitor):
    audience = AUDIENCES[route]
    get, post = (site.visit(route, visitor, method) for method in ("get", "post"))
    if get.writes and route != "health/":  # which proves that it can
        yield f"a GET writes {get.writes}"
    for visit in (get, post):
        status = visit.response.status_code
        if status >= 500:
            yield f"it fails with {status}"
        if MARKUP in visit.text and "html" in visit.response["Content-Type"]:
            yield "a name's markup is not escaped"
        may_read = visitor == "owner" or (audience is not ANYONE and visitor in audience)
        may_read |= (visitor, route) in (("entrant", "lists/"), ("judge", "events/"))
        if PRIVATE in visit.text and not may_read and (visitor, route) != ("admin", "admin/"):
            yield "it shows a private name"
        is_public = audience is READERS and visitor != "entrant"
        if JUDGES_NOTE in visit.text and (is_public or visitor not in {*OFFICIALS, "entrant"}):
            yield "it shows a judge's note"
        if audience is READERS and "/list/" in route and OWN_NOTES in visit.text:
            yield "it shows a player's notes"
        if (
            site.event in visit.text
            and visitor in audience
            and visitor not in {*OFFICIALS, "admin"}
        ):
            yield "it shows the organiser's address"
        if visitor == "link holder" and audience is LINK_HOLDER and site.list_id in visit.text:
            yield "it shows the list's own address"
        if visitor not in audience and (visit.writes or not is_refusal(visit)):
            yield f"it answers {status} and writes {visit.writes}"
    if visitor in audience and audience is not ANYONE and is_refusal(get) and is_refusal(post):
        yield f"it refuses with {get.response.status_code} and {post.response.status_code}"


def test_the_table_has_every_route_and_no_other():
    assert set(routes(get_resolver().url_patterns)) == set(AUDIENCES)


def test_each_route_serves_its_audience_alone_and_takes_no_post_without_a_csrf_token(site):
    found = [
        f"{route}, {visitor}: {fault}"
        for visitor in VISITORS
        for route in AUDIENCES
        for fault in faults(site, route, visitor)
    ]
    assert not found, "\n".join(found)
    unguarded = []
    for route, audience in AUDIENCES.items():
        assert resolve(site.address(route)).route.replace("^", "") == route.replace("^", "")
        visitor = "owner" if "owner" in audience else "admin"
        visit = site.visit(route, visitor, "post", csrf=True)
        if visit.response.status_code != 403 or visit.writes:
            unguarded.append(site.address(route))
    # The API reads no cookie, so there is nothing to forge.
    assert unguarded == ["/api/v1/games"]


@pytest.mark.parametrize(
    ("address", "rate"),
    [
        ("/account/sign-in/", limits.SIGN_IN_AS),
        ("/admin/login/", limits.SIGN_IN_AS),
        ("/import/", limits.UPLOAD),
        ("/games/chaos/new/", limits.NEW_LIST),
        ("{list}planner/ask/", limits.PLANNING),
    ],
)
def test_too_many_requests_are_refused_with_a_time_to_wait(
    starters, client, settings, address, rate
):
    fields = {"faction": "chaos-space-marines", "tool": "fix", "username": "ann", "password": "x"}
    address = address.format(list=client.post("/games/chaos/new/", fields | {"limit": 300}).url)
    settings.RATE_FACTOR = 1.5 / rate.most
    # One of these may fall into the next period.
    answers = [client.post(address, fields) for _ in range(6)]
    assert answers[0].status_code != 429
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert f"too many {rate.what}" in refused.text
    assert 0 < int(refused["Retry-After"]) <= rate.seconds
