"""Handing in a batch of lists, and what became of those that are not in the table."""

import hashlib
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from armybuilder.events.checking import check_batch
from armybuilder.events.models import Event, SentBatch
from armybuilder.events.submissions import Batch
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import start, storable, unfinished_jobs
from rules.words import listing

_MAX_SHOWN = 20


class OpenBatch(NamedTuple):
    """A batch that is being checked, or has failed."""

    batch: SentBatch
    # A job is kept for a few days only.
    job: Job | None

    @property
    def failed(self) -> bool:
        return self.job is None or self.job.finished


def batch_key(form_key: str, batch: Batch) -> str:
    """The same for a double click or a retry, but not for a form that is sent again changed."""
    return hashlib.sha256(msgspec.msgpack.encode((form_key, batch))).hexdigest()


@transaction.atomic
def add_batch(request: HttpRequest, event: Event, batch: Batch, key: str) -> None:
    # Locked, so that the second click of two waits for the first one's batch.
    if not Event.objects.select_for_update().filter(pk=event.pk).first():
        return
    payload = msgspec.msgpack.encode(batch)
    digest = hashlib.sha256(payload).hexdigest()
    failed = event.batches.filter(added=False).exclude(
        job__in=unfinished_jobs(check_batch).values("pk")
    )
    (failed.filter(digest=digest) | failed.filter(key=key)).delete()
    if event.batches.filter(key=key).exists():
        return
    sent = event.batches.create(key=key, digest=digest, name=_name(batch))
    arguments = {"event_id": event.pk, "key": key, "hosts": settings.ALLOWED_HOSTS}
    sent.job = start(check_batch, payload=payload, quick=False, visitor=request, **arguments).pk
    sent.save(update_fields=["job"])


def _name(batch: Batch) -> str:
    pasted = ["pasted text"] if batch.text.strip() else []
    return storable(listing([*pasted, *(name[:100] for name, _ in batch.files)], most=3))


def open_batches(event: Event) -> list[OpenBatch]:
    waiting = event.batches.filter(added=False).order_by("-pk")
    # The jobs first, so that a batch which is added meanwhile does not seem to have failed.
    jobs = Job.objects.defer("payload").in_bulk([row.job for row in waiting[:_MAX_SHOWN]])
    return [OpenBatch(row, jobs.get(row.job)) for row in waiting[:_MAX_SHOWN]]
