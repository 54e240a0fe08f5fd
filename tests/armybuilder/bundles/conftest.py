import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.jobs.queue import claim_next
from armybuilder.jobs.running import perform

BROWSER = {"Accept": "text/html"}


def send(client, files=None, **fields):
    uploads = [SimpleUploadedFile(name, content) for name, content in (files or {}).items()]
    return client.post(
        "/lists/import-all/", {"files": uploads} | fields, follow=True, headers=BROWSER
    )


def counts(page):
    return page.context["new"], page.context["known"], page.context["failed"]


@pytest.fixture
def worker(settings):
    """Jobs wait until this is called."""
    settings.JOBS_RUN_AT_ONCE = False

    def work():
        while job_id := claim_next(quick=False):
            perform(job_id)

    return work
