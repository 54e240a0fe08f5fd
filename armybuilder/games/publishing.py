"""Turning a draft into a release, and choosing the release that players get."""

from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from armybuilder.games.drafts import Progress, read_faction, read_rules, silent, write_draft
from armybuilder.games.examples import pin_example
from armybuilder.games.indexes import stored_index
from armybuilder.games.models import Blob, Faction, Game, Release
from armybuilder.games.releases import open_release, release_data
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData
from rules.catalogue.release import (
    SCHEMA,
    Manifest,
    StoredFaction,
    digest,
    pack,
    pack_game,
    read_manifest,
    to_plain,
    unpack_game,
    unpack_rules,
)
from rules.catalogue.unit_index import make_index
from rules.errors import InputError
from rules.upgrade.changes import compare

# A draft that was only tried or reviewed is kept this long, or while a list uses it.
_DRAFTS_KEPT = timedelta(days=7)


def put_blob(name: str, content: bytes) -> None:
    Blob.objects.bulk_create([Blob(digest=name, content=content)], ignore_conflicts=True)


def _release(game: Game, manifest: Manifest) -> Release:
    defaults = {"manifest": to_plain(manifest)}
    return game.releases.get_or_create(digest=digest(manifest), defaults=defaults)[0]


def _indexed(release: Release, data: GameData) -> Release:
    """While its factions are at hand, or the next pasted text would have to read them all."""
    stored_index(release.pk, lambda: make_index(data.system, data.factions))
    return release


def store_release(game: Game, data: GameData) -> Release:
    """Data that was stored before keeps its release."""
    return _indexed(_release(game, pack_game(data, put_blob)), data)


def freeze_draft(game: Game, progress: Progress = silent, every_row: bool = False) -> Release:
    """The draft as a release that players cannot see yet.

    It reads the factions that were edited since they were last read, or else `every_row`.
    """
    game.refresh_from_db()
    blobs: dict[str, bytes] = {}
    rows, stored = _heads(game), {}
    for number, row in enumerate(rows, 1):
        name = _noted(row)
        if every_row or not Blob.objects.filter(pk=name).exists():
            progress(f"Reading {row} ({number} of {len(rows)})")
            name = _note(row, pack(_read(row), blobs.__setitem__))
        stored[row] = name
    manifest = Manifest(
        schema=SCHEMA,
        info=game.info,
        system=next(name for row, name in stored.items() if row.is_system),
        factions=tuple(
            StoredFaction(
                key=row.key, id=row.data_id, name=row.name, library=row.library, blob=name
            )
            for row, name in stored.items()
            if not row.is_system
        ),
        rules=pack(read_rules(game), blobs.__setitem__),
    )
    if known := game.releases.filter(pk=digest(manifest)).first():
        return known
    progress("Looking for cycles of links")
    data = unpack_game(manifest, lambda name: blobs.get(name) or Blob.content_of(name))
    refuse_cycles(data)
    with transaction.atomic():
        Game.objects.select_for_update().only("pk").get(pk=game.pk)
        for name in blobs.keys() - Blob.objects.filter(pk__in=blobs).values_list("pk", flat=True):
            put_blob(name, blobs[name])
        release = _release(game, manifest)
    return _indexed(release, data)


def make_current(
    game: Game, release: Release, note: str = "", basis: dict[str, Any] | None = None
) -> Release:
    """Makes it what players get. The first time, it gets a number and its list of changes."""
    previous, first = game.current_release_id, release.number is None
    changes = compare(open_release(previous), open_release(release)) if first and previous else []
    if game.example:
        pin_example(game, release.pk)
    with transaction.atomic():
        locked = Game.objects.select_for_update().only("current_release").get(pk=game.pk)
        if locked.current_release_id not in (previous, release.pk):
            raise InputError(f"Another release of {game.name} was published meanwhile.")
        row = Release.objects.filter(pk=release.pk)
        row.filter(number=None).update(
            number=1 + (game.releases.aggregate(last=Max("number"))["last"] or 0),
            created=timezone.now(),
            previous=previous,
            note=note,
            changes=msgspec.to_builtins(changes),
        )
        if basis is not None:
            row.update(basis=basis)
        Game.objects.filter(pk=game.pk).update(current_release=release)
        _forget_old_drafts(game)
    game.current_release = row.get()
    return game.current_release


def publish(game: Game, note: str = "", reviewed: str = "", progress: Progress = silent) -> Release:
    """`reviewed` is the release that the admin saw. Any other draft is then refused."""
    release = freeze_draft(game, progress, every_row=not reviewed)
    if reviewed and release.pk != reviewed:
        raise InputError("The draft has been edited since this review. Review it again.")
    progress("Publishing")
    return make_current(game, release, note, game.snapshot)


@transaction.atomic
def reset_draft(game: Game, release: Release, progress: Progress = silent) -> None:
    """Makes the draft what a release has."""
    game = Game.objects.select_for_update().get(pk=game.pk)
    manifest, data = read_manifest(release.manifest), release_data(release)
    blobs = {stored.key: stored.blob for stored in manifest.factions}
    alike = {row.key for row in _heads(game) if _noted(row) == blobs.get(row.key)}
    game.snapshot = release.basis or game.snapshot
    if game.attached_rules and game.snapshot.get("attached") == digest(RuleSet()):
        # They came with the upload that is being thrown away.
        game.attached_rules = game.starter_digest = ""
    write_draft(game, data, alike, progress)
    note_compiled(game, manifest)


def _forget_old_drafts(game: Game) -> None:
    old = game.releases.filter(number=None, created__lt=timezone.now() - _DRAFTS_KEPT)
    for relation in Release._meta.related_objects:
        if relation.field.model is not Release and not relation.hidden:
            old = old.filter(**{f"{relation.name}__isnull": True})
    names = {name for release in old for name in _blobs_in(release.manifest)}
    if not names:
        return
    old.delete()
    snapshots = [*Game.objects.values_list("snapshot", flat=True)]
    for manifest, basis in Release.objects.values_list("manifest", "basis"):
        names -= _blobs_in(manifest)
        snapshots.append(basis)
    for snapshot in filter(None, snapshots):
        names -= {snapshot["attached"], *_blobs_in(snapshot["data"])}
    Blob.objects.filter(pk__in=names).delete()


def _blobs_in(manifest: dict[str, Any]) -> set[str]:
    return {manifest["system"], manifest["rules"], *(f["blob"] for f in manifest["factions"])}


def note_compiled(game: Game, manifest: Manifest) -> None:
    """Notes that the draft's factions are those of `manifest`."""
    blobs = {stored.key: stored.blob for stored in manifest.factions}
    for row in _heads(game):
        _note(row, manifest.system if row.is_system else blobs[row.key])


def _heads(game: Game) -> list[Faction]:
    return list(game.factions.defer("shared_info", "details", "links", "cost_types"))


def _read(head: Faction) -> Any:
    return read_faction(Faction.objects.get(pk=head.pk))


def _note(row: Faction, blob: str) -> str:
    Faction.objects.filter(pk=row.pk).update(compiled=f"{row.stamp}:{blob}")
    return blob


def _noted(row: Faction) -> str:
    stamp, _, blob = row.compiled.partition(":")
    return blob if stamp == row.stamp else ""


def unpublished_changes(game: Game) -> list[str]:
    """The names of the parts in which the draft differs from the current release."""
    if game.current_release is None:
        return ["the whole game"]
    manifest = read_manifest(game.current_release.manifest)
    changes = ["the game's details"] if game.info != manifest.info else []
    released = {stored.key: stored.blob for stored in manifest.factions}
    for row in _heads(game):
        blob = manifest.system if row.is_system else released.pop(row.key, None)
        if blob is None or blob != (_noted(row) or _note(row, digest(_read(row)))):
            changes.append("what all factions share" if row.is_system else row.name)
    changes += [f"{each.name} (removed)" for each in manifest.factions if each.key in released]
    if read_rules(game) != unpack_rules(Blob.content_of(manifest.rules)):
        changes.append("the army rules")
    return changes
