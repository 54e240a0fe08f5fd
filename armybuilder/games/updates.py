"""Bringing new data into a game without losing what an admin has edited."""

from typing import NamedTuple

import msgspec

from armybuilder.games.drafts import Progress, read_draft, silent, write_draft
from armybuilder.games.models import Game
from armybuilder.games.publishing import make_current, note_compiled, put_blob
from armybuilder.games.releases import get_blob
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.game import GameData
from rules.catalogue.merge import merge
from rules.catalogue.release import pack, pack_game, read_manifest, to_plain, unpack, unpack_game


class Snapshot(NamedTuple):
    """A game as its files have it, and the layer of rules that is attached to it."""

    data: GameData
    attached: RuleSet = RuleSet()

    @property
    def whole(self) -> GameData:
        own = self.data.rules
        rule_ids, trait_ids = {r.id for r in own.rules}, {t.id for t in own.traits}
        rules = RuleSet(
            rules=(*own.rules, *(r for r in self.attached.rules if r.id not in rule_ids)),
            traits=(*own.traits, *(t for t in self.attached.traits if t.id not in trait_ids)),
        )
        return msgspec.structs.replace(self.data, rules=rules)


class Update(NamedTuple):
    changed: bool
    conflicts: list[str]
    # True when the draft has edits that are still not published.
    draft_waits: bool = False


def last_snapshot(game: Game) -> Snapshot | None:
    """None for a game that was never imported."""
    if not game.snapshot:
        return None
    return Snapshot(
        unpack_game(read_manifest(game.snapshot["data"]), get_blob),
        unpack(get_blob(game.snapshot["attached"]), RuleSet),
    )


def update_game(
    game: Game, last: Snapshot | None, new: Snapshot, progress: Progress = silent
) -> Update:
    """Merges `new` into the draft and into the current release. Call it in a transaction.

    The two are merged apart, so that an update never publishes an admin's unfinished work.
    """
    if new == last:
        return Update(changed=False, conflicts=[])
    old_draft = None
    conflicts: list[str] = []
    draft = published = new.whole
    if last:
        progress("Merging with the installed data")
        old_draft = read_draft(game)
        draft, conflicts = merge(last.whole, old_draft, new.whole)
        if game.current_release:
            current = unpack_game(read_manifest(game.current_release.manifest), get_blob)
            published, more = merge(last.whole, current, new.whole)
            conflicts = list(dict.fromkeys(conflicts + more))
    write_draft(game, draft, old_draft, progress)
    progress(f"Publishing {published.info.name}")
    release = make_current(game, published)
    manifest = release.manifest
    if published != new.data:
        manifest = to_plain(pack_game(new.data, put_blob))
    game.snapshot = {"data": manifest, "attached": pack(new.attached, put_blob)}
    game.save()
    if draft == published:
        note_compiled(game, read_manifest(release.manifest))
    return Update(changed=True, conflicts=conflicts, draft_waits=draft != published)
