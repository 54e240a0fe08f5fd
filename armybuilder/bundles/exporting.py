"""Export all: at once if that is quick, and otherwise as a job."""

import time
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.http import HttpRequest

from armybuilder.bundles.models import Export
from armybuilder.bundles.packing import zips
from armybuilder.jobs.running import Reporter, start, unfinished_jobs
from armybuilder.lists.models import Player
from rules.errors import InputError

SECONDS_IN_A_REQUEST = 1.0
_CHUNK_BYTES = 2**20


def quick_zip(player: Player) -> bytes | None:
    """None if it takes too long, or more than one part."""
    deadline = time.monotonic() + SECONDS_IN_A_REQUEST

    def check_time(*_: object) -> None:
        if time.monotonic() >= deadline:
            raise TimeoutError

    with suppress(TimeoutError):
        for file, more in zips(player, check_time):
            return None if more else file.read()
    return None


def running_export(player: Player) -> Export | None:
    return player.exports.filter(job__in=unfinished_jobs(export_all)).first()


@transaction.atomic
def start_export(request: HttpRequest, player: Player) -> Export:
    """A player has one export: a new one takes the place of the last."""
    Player.objects.select_for_update().get(pk=player.pk)
    if running := running_export(player):
        return running
    player.exports.all().delete()
    made = player.exports.create()
    made.job = start(export_all, visitor=request, export_id=made.pk)
    made.save(update_fields=["job"])
    return made


def export_all(reporter: Reporter, export_id: str) -> None:
    owners, sizes = Player.objects.filter(exports=export_id), []
    if not (player := owners.first()):
        return
    for part, (file, _) in enumerate(zips(player, reporter), 1):
        for content in iter(partial(file.read, _CHUNK_BYTES), b""):
            reporter("Storing the zip")
            with transaction.atomic():
                if not (export := Export.objects.select_for_update().filter(pk=export_id).first()):
                    return
                export.chunks.create(part=part, content=content)
        sizes.append(file.tell())
    if owners.first() != player:
        raise InputError("You signed in meanwhile, so your lists have moved. Export them again.")
    Export.objects.filter(pk=export_id).update(sizes=sizes)
