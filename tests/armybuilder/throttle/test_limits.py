import time

import pytest

from armybuilder.throttle.limits import Rate, TooManyRequestsError, charge
from armybuilder.throttle.models import Tally

pytestmark = pytest.mark.django_db

RATE = Rate(2, 600, "tries")


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.RATE_FACTOR = 1
    now = [6000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def allowed(request, subject=""):
    try:
        charge(request, RATE, subject)
    except TooManyRequestsError:
        return False
    return True


def test_each_address_and_subject_has_its_own_count_which_starts_afresh(rf, clock):
    here, there = rf.post("/"), rf.post("/", REMOTE_ADDR="192.0.2.1")
    assert [allowed(here) for _ in range(3)] == [True, True, False]
    assert allowed(there)
    assert allowed(here, "another")
    clock[0] += 600
    assert allowed(here)
    assert Tally.objects.count() == 1


def test_a_forwarded_address_counts_only_behind_a_proxy_and_only_the_last(rf, settings):
    def forwarded(text):
        return allowed(rf.post("/", headers={"X-Forwarded-For": text}))

    assert [forwarded(f"192.0.2.{n}") for n in range(3)] == [True, True, False]
    settings.BEHIND_PROXY = True
    assert [forwarded(f"192.0.2.{n}, 2001:db8::{n}") for n in range(3)] == [True, True, False]
    assert forwarded("192.0.2.9")
