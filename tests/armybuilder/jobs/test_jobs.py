import os
import socket
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.http import Http404
from django.utils import timezone

from armybuilder.jobs.models import Job
from armybuilder.jobs.running import fail_abandoned_jobs, job_of, start
from rules.errors import InputError

pytestmark = pytest.mark.django_db


def count_bytes(report, times):
    report("Counting", 1, 4)
    fail_abandoned_jobs()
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
    job = Job.objects.create(state="running", host=socket.gethostname(), step="<b>", percent=40)
    page = client.get(job.get_absolute_url()).text
    assert 'value="40"' in page
    assert "&lt;b&gt;" in page
    fail_abandoned_jobs()
    assert client.get(job.get_absolute_url())["HX-Refresh"] == "true"
    assert "server stopped" in Job.objects.get().error


def test_a_job_that_nobody_takes_says_so_and_old_ones_are_forgotten(client):
    job = Job.objects.create()
    Job.objects.update(created=timezone.now() - timedelta(days=3))
    assert "armybuilder worker" in client.get(job.get_absolute_url()).text
    start(process_id)
    assert not Job.objects.filter(pk=job.pk).exists()


SCRIPT = """
import os, time, django
django.setup()
from armybuilder.commands import prepare_site
from armybuilder.jobs.running import start
from armybuilder.jobs.workers import running_workers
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
    settings = {"ARMYBUILDER_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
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
