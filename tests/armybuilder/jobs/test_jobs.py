import os
import subprocess
import sys
import threading
import time
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.http import Http404
from django.utils import timezone
from django.utils.module_loading import import_string

from armybuilder.jobs import running
from armybuilder.jobs.heartbeat import Heartbeat
from armybuilder.jobs.models import Job
from armybuilder.jobs.queue import Turns, claim_next
from armybuilder.jobs.running import job_of, perform, start
from armybuilder.throttle.limits import TooManyRequestsError
from rules.errors import InputError
from tests.armybuilder.jobs.settings import JOBS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _our_jobs(settings):
    settings.JOBS = JOBS


def count_bytes(report, times):
    report("Counting", 1, 4)
    return {"bytes": len(report.job.payload) * times, "state": Job.objects.get().state}


def refuse(report):
    raise InputError("Row 3 has no price.")


def crash(report):
    raise KeyError("a secret")


def process_id(report):
    return os.getpid()


def test_a_job_keeps_its_progress_and_result():
    job = start(count_bytes, payload=b"abc", times=2)
    assert (job.state, job.step, job.percent) == ("done", "Counting", 25)
    assert job_of(count_bytes, job.pk).result == {"bytes": 6, "state": "running"}
    with pytest.raises(Http404):
        job_of(refuse, job.pk)


def test_a_refusal_is_shown_and_a_crash_is_only_logged(caplog):
    assert start(refuse).error == "Row 3 has no price."
    crashed = start(crash)
    assert crashed.state == "failed"
    assert "a secret" not in crashed.error
    assert "a secret" in caplog.text


def test_the_page_polls_until_the_job_ends(client):
    job = Job.objects.create(state="running", step="<b>", percent=40)
    page = client.get(job.get_absolute_url()).text
    assert 'value="40"' in page
    assert "&lt;b&gt;" in page
    Job.objects.update(state="done")
    assert client.get(job.get_absolute_url())["HX-Refresh"] == "true"


def test_a_job_whose_worker_is_silent_is_ended_by_any_other(client):
    long_ago = timezone.now() - timedelta(minutes=1)
    dead, slow, own = (Job.objects.create(state="running", heartbeat=long_ago) for _ in range(3))
    assert "armybuilder worker" in client.get(dead.get_absolute_url()).text
    ours, theirs = Heartbeat(), Heartbeat()
    ours.beat([own.pk])
    # This worker had only been waiting for a locked database.
    theirs.beat([slow.pk])
    ours.beat([own.pk])
    assert list(Job.objects.exclude(state="running")) == [dead]
    assert "server stopped" in Job.objects.get(state="failed").error


@pytest.fixture
def ask(settings, rf):
    """Starts a job as a visitor, and leaves it waiting."""
    settings.JOBS_RUN_AT_ONCE = False

    def ask(address, browser="", payload=b""):
        request = rf.post("/", REMOTE_ADDR=address)
        request.COOKIES["csrftoken"] = browser
        return start(process_id, visitor=request, payload=payload).pk

    return ask


def test_visitors_take_turns_at_the_queue(ask):
    greedy = [ask("192.0.2.1", "a") for _ in range(3)]
    neighbours = [ask("192.0.2.1", browser) for browser in "bc"]
    other = ask("192.0.2.2")
    assert claim_next(quick=True) is None
    assert [claim_next(quick=False) for _ in range(4)] == [greedy[0], other, neighbours[0], None]
    perform(greedy[0])
    assert claim_next(quick=False) == greedy[1]


def test_an_address_can_leave_only_so_much_waiting(ask, monkeypatch):
    monkeypatch.setattr(running, "MAX_WAITING_BYTES", 5)
    first = ask("192.0.2.1", payload=b"abc")
    ask("192.0.2.2", payload=b"abc")
    with pytest.raises(TooManyRequestsError, match="still waiting"):
        ask("192.0.2.1", payload=b"abc")
    perform(first)
    assert not Job.objects.get(pk=first).payload
    ask("192.0.2.1", payload=b"abc")


def test_a_short_job_ends_while_a_long_one_is_still_going():
    turns, began, short_is_done = Turns(), threading.Event(), threading.Event()

    def long_job():
        with turns.taken():
            began.set()
            while not short_is_done.is_set():
                turns.give_way()
                time.sleep(0.01)

    threading.Thread(target=long_job, daemon=True).start()
    began.wait()

    def short_job():
        with turns.taken():
            short_is_done.set()

    threading.Thread(target=short_job, daemon=True).start()
    assert short_is_done.wait(60)


def test_a_job_that_nobody_takes_says_so_and_old_ones_are_forgotten(client):
    job = Job.objects.create()
    Job.objects.update(created=timezone.now() - timedelta(days=3))
    assert "armybuilder worker" in client.get(job.get_absolute_url()).text
    start(process_id)
    assert not Job.objects.filter(pk=job.pk).exists()


SCRIPT = """
import os, time, django
django.setup()
from armybuilder.management.base import prepare_site
from armybuilder.jobs.running import start
from armybuilder.jobs.processes import running_workers
from tests.armybuilder.jobs.test_jobs import process_id
prepare_site()
with running_workers():
    job = start(process_id, quick=True)
    while not job.finished:
        time.sleep(0.1)
        job.refresh_from_db()
    print(job.state, job.result != os.getpid(), flush=True)
    os._exit(0)
"""


def test_workers_are_processes_that_end_with_their_parent(tmp_path):
    settings = {
        "ARMYBUILDER_HOME": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "tests.armybuilder.jobs.settings",
    }
    # The workers hold stderr open, so this returns only once they have ended too.
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        env=os.environ | settings | {"DATABASE_URL": ""},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert (done.stdout, done.stderr) == ("done True\n", "")


def refuse_oddly(report):
    report("Reading a\0b\ud800")
    raise InputError("No unit is called a\0b\ud800.")


def give_a_set(report):
    return {1}


def test_a_job_ends_even_if_the_database_cannot_hold_its_outcome():
    assert start(refuse_oddly).error == "No unit is called ab?."
    assert start(give_a_set).state == "failed"


def test_each_name_leads_to_a_function_that_leads_back_to_it():
    for path in JOBS.values():
        work = import_string(path)
        assert f"{work.__module__}.{work.__qualname__}" == path


def test_a_job_that_was_stored_by_its_path_is_still_found():
    migration = import_module("armybuilder.jobs.migrations.0003_stable_names")
    stored = {path: Job.objects.create(work=path).pk for path in migration._NAMES}
    migration.name_jobs(apps, SimpleNamespace(connection=connection))
    for path, pk in stored.items():
        work = import_string(JOBS[Job.objects.get(pk=pk).work])
        assert (work.__name__, job_of(work, pk).pk) == (path.rpartition(".")[2], pk)
