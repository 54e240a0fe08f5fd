"""Turning a draft into a release."""

from django.db import transaction
from django.db.models import Max

from armybuilder.games.drafts import read_draft, read_faction, read_rules
from armybuilder.games.models import Blob, Game, Release
from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData
from rules.catalogue.release import digest, pack_game, read_manifest, to_plain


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
    locked.factions.update(edited=False)
    draft = read_draft(locked)
    refuse_cycles(draft)
    game.current_release = release = make_current(locked, draft)
    return release


def unpublished_changes(game: Game) -> list[str]:
    """The names of the parts in which the draft differs from the current release."""
    if game.current_release is None:
        return ["the whole game"]
    manifest = read_manifest(game.current_release.manifest)
    changes = ["the game's details"] if game.info != manifest.info else []
    for row in game.factions.filter(is_system=True, edited=True):
        if digest(read_faction(row)) != manifest.system:
            changes.append("what all factions share")
    released = {stored.key: stored for stored in manifest.factions}
    for row in game.factions.filter(is_system=False).defer("shared_info", "details"):
        stored = released.pop(row.key, None)
        if stored is None or (row.edited and digest(read_faction(row)) != stored.blob):
            changes.append(row.name)
    changes += [f"{stored.name} (removed)" for stored in released.values()]
    if digest(read_rules(game)) != manifest.rules:
        changes.append("the army rules")
    return changes
