"""Bringing new data into a game without losing what an admin has edited.

An update is worked out first, which writes nothing and so holds up no player, and then applied.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from armybuilder.games.drafts import Progress, read_draft, read_rules, silent, write_draft
from armybuilder.games.models import Blob, Game
from armybuilder.games.publishing import make_current, note_compiled, put_blob, store_release
from armybuilder.games.releases import release_data
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.data import Faction
from rules.catalogue.game import GameData
from rules.catalogue.merge import Conflict, merge
from rules.catalogue.packs import Pack
from rules.catalogue.release import pack, pack_game, read_manifest, to_plain, unpack, unpack_game


class Snapshot(NamedTuple):
    """A game as its files have it, and the rules that are attached to it."""

    data: GameData
    attached: Pack = Pack()

    @property
    def whole(self) -> GameData:
        own = self.data.rules
        rule_ids, trait_ids = {r.id for r in own.rules}, {t.id for t in own.traits}
        rules = RuleSet(
            rules=(*own.rules, *(r for r in self.attached.rules if r.id not in rule_ids)),
            traits=(*own.traits, *(t for t in self.attached.traits if t.id not in trait_ids)),
        )
        info = self.data.info
        if info.usual_limit is None:
            info = msgspec.structs.replace(info, usual_limit=self.attached.usual_limit)
        return msgspec.structs.replace(self.data, info=info, rules=rules)


class Update(NamedTuple):
    """What an update would do. A part that it leaves alone is None."""

    old_draft: GameData | None = None
    draft: GameData | None = None
    published: GameData | None = None
    # What the next update of the draft, and of the release, is merged against.
    snapshot: Snapshot | None = None
    basis: Snapshot | None = None
    conflicts: tuple[Conflict, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.draft or self.published or self.snapshot)

    @property
    def draft_waits(self) -> bool:
        """Whether the draft is left with something that players do not have."""
        return self.draft is not None and self.draft != self.published


def open_snapshot(stored: dict[str, Any]) -> Snapshot | None:
    """None for a game that was never imported."""
    if not stored:
        return None
    return Snapshot(
        unpack_game(read_manifest(stored["data"]), Blob.content_of),
        unpack(Blob.content_of(stored["attached"]), Pack),
    )


def imported_system(game: Game) -> Faction:
    """As its file had it, whatever an admin has renamed."""
    if not game.snapshot:
        system: Faction = game.system.record()
        return system
    return unpack(Blob.content_of(game.snapshot["data"]["system"]), Faction)


def release_basis(game: Game, last: Snapshot | None) -> Snapshot | None:
    """The import behind the current release. After an upload or a rollback it is not the `last`."""
    stored = game.current_release.basis if game.current_release else {}
    return open_snapshot(stored) if stored and stored != game.snapshot else last


def plan_update(
    game: Game,
    last: Snapshot | None,
    new: Snapshot,
    to_publish: Snapshot | None,
    yielded: Collection[Conflict] = (),
) -> Update:
    """Merges `new` into the draft, and `to_publish` into the current release.

    The two are merged apart, so that an update never publishes an admin's unfinished work.
    """
    update = Update()
    if last is None:
        update = Update(draft=new.whole, snapshot=new)
    elif new != last:
        old_draft = read_draft(game)
        draft, conflicts = merge(last.whole, old_draft, new.whole, yielded)
        update = Update(old_draft, draft, snapshot=new, conflicts=tuple(conflicts))
    basis = release_basis(game, last)
    if to_publish is None or (game.current_release and to_publish == basis):
        return update
    published, conflicts = to_publish.whole, []
    if game.current_release and basis:
        published, conflicts = merge(basis.whole, release_data(game.current_release), published)
    every = tuple(dict.fromkeys([*update.conflicts, *conflicts]))
    return update._replace(published=published, basis=to_publish, conflicts=every)


def plan_restore(
    game: Game,
    last: Snapshot | None,
    data: GameData,
    base: Snapshot | None,
    publishing: bool,
    yielded: Collection[Conflict] = (),
) -> Update:
    """Makes a game what an export of it has. Edits that were not published stay in the draft.

    `base` is the export's own snapshot, which later updates are then merged against.
    """
    if not game.pk:
        return Update(draft=data, published=data if publishing else None, snapshot=base, basis=base)
    old_draft = read_draft(game)
    current = release_data(game.current_release) if game.current_release else None
    draft, conflicts = merge(current or (last.whole if last else None), old_draft, data, yielded)
    basis, snapshot = release_basis(game, last), base
    if base and basis and last and basis != last:
        # An upload that waits in the draft stays there, and must not come to count as edits.
        attached = base.attached if last.attached == basis.attached else last.attached
        snapshot = Snapshot(merge(basis.data, last.data, base.data).data, attached)
    is_news = data != current or base not in (None, basis)
    return Update(
        old_draft,
        draft if draft != old_draft else None,
        data if publishing and is_news else None,
        snapshot if snapshot != last else None,
        base,
        conflicts=tuple(conflicts),
    )


def state_of(game: Game) -> object:
    """Differs once anything has changed that an update is worked out from."""
    stamps = list(game.factions.values_list("pk", "stamp"))
    return game.info, game.snapshot, game.current_release_id, stamps, read_rules(game)


def apply_update(game: Game, update: Update, progress: Progress = silent) -> None:
    """Call it in a transaction."""
    if update.draft:
        old = {f.key: f for f in update.old_draft.factions} if update.old_draft else {}
        alike = {f.key for f in update.draft.factions if f == old.get(f.key)}
        write_draft(game, update.draft, alike, progress)
    # Packing a large game takes seconds, and these are mostly one and the same.
    manifests: list[tuple[GameData, dict[str, Any]]] = []

    def stored(snapshot: Snapshot) -> dict[str, Any]:
        if all(data != snapshot.data for data, _ in manifests):
            manifests.append((snapshot.data, to_plain(pack_game(snapshot.data, put_blob))))
        manifest = next(manifest for data, manifest in manifests if data == snapshot.data)
        return {"data": manifest, "attached": pack(snapshot.attached, put_blob)}

    if update.published:
        progress(f"Publishing {update.published.info.name}")
        release = store_release(game, update.published)
        manifests.append((update.published, release.manifest))
        make_current(game, release, basis=stored(update.basis) if update.basis else game.snapshot)
    if update.snapshot:
        game.snapshot = stored(update.snapshot)
    game.save()
    if manifest := next((m for data, m in manifests if data == update.draft), None):
        note_compiled(game, read_manifest(manifest))
