"""Turning a draft into a release."""

from django.db import transaction
from django.db.models import Max

from armybuilder.games.drafts import read_draft, read_faction, read_rules
from armybuilder.games.models import Blob, Faction, Game, Release
from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData
from rules.catalogue.release import Manifest, digest, pack_game, read_manifest, to_plain


def put_blob(name: str, content: bytes) -> None:
    Blob.objects.bulk_create([Blob(digest=name, content=content)], ignore_conflicts=True)


def make_current(game: Game, data: GameData) -> Release:
    """Makes `data` what players get. Data that was released before keeps its release."""
    manifest = pack_game(data, put_blob)
    last = game.releases.aggregate(last=Max("number"))["last"] or 0
    release, _ = game.releases.get_or_create(
        digest=digest(manifest), defaults={"manifest": to_plain(manifest), "number": last + 1}
    )
    game.current_release = release
    game.save(update_fields=["current_release"])
    return release


@transaction.atomic
def publish(game: Game) -> Release:
    locked = Game.objects.select_for_update().get(pk=game.pk)
    draft = read_draft(locked)
    refuse_cycles(draft)
    game.current_release = release = make_current(locked, draft)
    note_compiled(locked, read_manifest(release.manifest))
    return release


def note_compiled(game: Game, manifest: Manifest) -> None:
    """Notes that the draft's factions are those of `manifest`."""
    blobs = {stored.key: stored.blob for stored in manifest.factions}
    for row in _heads(game):
        _note(row, manifest.system if row.is_system else blobs[row.key])


def _heads(game: Game) -> list[Faction]:
    return list(game.factions.defer("shared_info", "details", "links", "cost_types"))


def _note(row: Faction, blob: str) -> str:
    Faction.objects.filter(pk=row.pk).update(compiled=f"{row.stamp}:{blob}")
    return blob


def _digest_of(row: Faction) -> str:
    stamp, _, blob = row.compiled.partition(":")
    if stamp == row.stamp:
        return blob
    return _note(row, digest(read_faction(Faction.objects.get(pk=row.pk))))


def unpublished_changes(game: Game) -> list[str]:
    """The names of the parts in which the draft differs from the current release."""
    if game.current_release is None:
        return ["the whole game"]
    manifest = read_manifest(game.current_release.manifest)
    changes = ["the game's details"] if game.info != manifest.info else []
    released = {stored.key: stored for stored in manifest.factions}
    for row in _heads(game):
        if row.is_system:
            changes += ["what all factions share"] if _digest_of(row) != manifest.system else []
        elif (stored := released.pop(row.key, None)) is None or _digest_of(row) != stored.blob:
            changes.append(row.name)
    changes += [f"{stored.name} (removed)" for stored in released.values()]
    if digest(read_rules(game)) != manifest.rules:
        changes.append("the army rules")
    return changes
