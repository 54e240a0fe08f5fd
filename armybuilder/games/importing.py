"""Importing a folder, an archive or a file of game data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from armybuilder.games.downloading import Download
from armybuilder.games.drafts import Progress, silent
from armybuilder.games.incoming_games import (
    MAX_SLUG_LENGTH,
    IncomingGame,
    SlugNeededError,
    incoming_for,
    is_game_file,
    is_same_game,
    named,
    read_incoming_games,
)
from armybuilder.games.models import Game, Installation
from armybuilder.games.starters import (
    attachable_rules,
    attached_again,
    attached_name,
    attached_to,
    starter_digest,
)
from armybuilder.games.updates import (
    Snapshot,
    Update,
    apply_update,
    open_snapshot,
    plan_restore,
    plan_update,
    release_basis,
    state_of,
)
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.audit import audit, refuse_cycles, summary
from rules.catalogue.data import Faction
from rules.catalogue.game import GameData
from rules.catalogue.merge import Conflict
from rules.errors import InputError
from rules.formats.battlescribe.archive import with_keys
from rules.formats.battlescribe.unpack import read_files
from rules.words import listing, slug

_KEEP_BOTH = "Keep both by importing with a slug of its own."


@dataclass
class Imported:
    incoming: IncomingGame
    # Not saved yet, if it is new.
    game: Game
    # The game's state when the update was worked out.
    state: object
    update: Update
    warnings: list[str]
    # About factions that its repository does not have.
    notes: list[str]


class GameImportOutcome(NamedTuple):
    games: list[Imported]
    # About files that were left out.
    notes: list[str]
    # False when it stopped at conflicts.
    applied: bool = True


@dataclass(frozen=True)
class Importer:
    rules: str = ""
    as_slug: str = ""
    progress: Progress = silent
    # False leaves the data in the draft.
    publishing: bool = True
    # The conflicts that the admin has seen, and those of them in which the update wins. Any other
    # conflict stops the import. With None, none does.
    seen: Collection[Conflict] | None = None
    yielded: Collection[Conflict] = ()
    # Set when the files are a whole repository, which the game then follows.
    download: Download | None = None

    def __post_init__(self) -> None:
        """A misspelt option should not wait for the files to be read."""
        wanted = self.as_slug
        if wanted and (wanted != slug(wanted) or len(wanted) > MAX_SLUG_LENGTH):
            raise InputError(
                f"--as takes up to {MAX_SLUG_LENGTH} lower-case letters, digits and hyphens, "
                f"such as {slug(wanted)[:30] or 'my-game'}."
            )
        if self.rules:
            attachable_rules(self.rules)

    def run(
        self, files: Mapping[str, bytes], origin: str, only: Game | None = None
    ) -> GameImportOutcome:
        """Imports every game among the files, or `only` that one. A failure changes nothing."""
        as_slug = only.slug if only else self.as_slug
        incoming_games, notes = read_incoming_games(files, origin, as_slug, self.progress)
        incoming_games = (
            [incoming_for(only, incoming_games)] if only else named(incoming_games, as_slug)
        )
        return self.bring(incoming_games, origin)._replace(notes=notes)

    def bring(self, incoming_games: list[IncomingGame], origin: str) -> GameImportOutcome:
        """Imports each under its slug, all or none."""
        plans = list(map(self._plan, incoming_games))
        with transaction.atomic():
            plans = list(map(self._still_true, plans))
            conflicts = {conflict for plan in plans for conflict in plan.update.conflicts}
            if self.seen is not None and conflicts.difference(self.seen):
                return GameImportOutcome(plans, [], applied=False)
            for plan in plans:
                self._note_uploaded(plan)
                self._apply(plan, origin)
                self._note_downloaded(plan)
        return GameImportOutcome(plans, [])

    def _plan(self, incoming: IncomingGame) -> Imported:
        game = Game.objects.filter(slug=incoming.slug).first() or Game(slug=incoming.slug)
        state, last = game.pk and state_of(game), open_snapshot(game.snapshot)
        if game.pk and not self._is_followed_by(game):
            _refuse_other_game(game, last, incoming)
        data = self._combined(incoming, last.data if last and not incoming.is_export else None)
        self.progress(f"Checking {data.info.name}")
        _refuse_what_no_column_holds(data)
        refuse_cycles(data)
        rules = self.rules or game.attached_rules
        new = Snapshot(data, attached_to(data.system, data.rules, rules))
        if game.pk:
            self.progress("Merging with the installed data")
        if incoming.base or (game.pk and incoming.is_export):
            whole, base = self._exported(data, incoming.base)
            update = plan_restore(game, last, whole, base, self.publishing, self.yielded)
        else:
            to_publish = self._for_players(incoming, game, last, new) if self.publishing else None
            update = plan_update(game, last, new, to_publish, self.yielded)
        notes = _not_brought(incoming, last.data, data) if self.download and last else []
        return Imported(incoming, game, state, update, summary(audit(new.whole)), notes)

    def _exported(self, data: GameData, base: Snapshot | None) -> tuple[GameData, Snapshot | None]:
        """An export and its base, under this site's slug and with any rules that are asked for."""
        whole = Snapshot(data, attached_to(data.system, data.rules, self.rules)).whole
        if base is None:
            return whole, None
        info = msgspec.structs.replace(base.data.info, slug=data.info.slug)
        own = msgspec.structs.replace(base.data, info=info)
        if self.rules:
            return whole, Snapshot(own, attached_to(own.system, own.rules, self.rules))
        return data, Snapshot(own, base.attached)

    def _is_followed_by(self, game: Game) -> bool:
        name = self.download and self.download.repository.name
        return bool(name and Installation.objects.filter(game=game, repository__iexact=name))

    def _combined(self, incoming: IncomingGame, installed: GameData | None) -> GameData:
        if not self.download:
            return _combine(incoming, installed)
        known = Installation.objects.filter(game__slug=incoming.slug).first()
        return _combine(incoming, installed, replaced=set(known.faction_ids if known else ()))

    def _for_players(
        self, incoming: IncomingGame, game: Game, last: Snapshot | None, new: Snapshot
    ) -> Snapshot:
        """`new`, without what other uploads have left waiting in the draft."""
        basis = release_basis(game, last)
        if basis is None or basis is last:
            return new
        data = self._combined(incoming, basis.data)
        refuse_cycles(data)
        attached = new.attached if self.rules else attached_again(basis, game.attached_rules)
        return Snapshot(data, attached)

    def _still_true(self, plan: Imported) -> Imported:
        """Locks the game, and works the update out again if the game has changed meanwhile."""
        game = Game.objects.select_for_update().filter(slug=plan.incoming.slug).first()
        if (game and state_of(game)) != plan.state:
            return self._plan(plan.incoming)
        plan.game = game or plan.game
        return plan

    def _apply(self, plan: Imported, origin: str) -> None:
        game = plan.game
        if not plan.update.changed:
            return
        if plan.update.snapshot and plan.incoming.base:
            # It may be from an older Army Builder, so the next start looks for corrections.
            game.attached_rules, game.starter_digest = attached_name(plan.update.snapshot), ""
        elif plan.update.snapshot and (rules := self.rules or game.attached_rules):
            game.attached_rules, game.starter_digest = rules, starter_digest(rules)
        game.example = game.example or plan.incoming.example
        if not game.built_in:
            game.imported_from = origin.encode(errors="replace").decode()
        game.save()
        apply_update(game, plan.update, self.progress)

    def _note_uploaded(self, plan: Imported) -> None:
        """A faction that its repository dropped and an admin uploads again is the admin's."""
        known = Installation.objects.filter(game=plan.game.pk).first()
        if known and not self.download:
            present = plan.game.factions.values_list("data_id", flat=True)
            returning = {faction.id for faction in plan.incoming.factions}.difference(present)
            known.faction_ids = sorted(set(known.faction_ids) - returning)
            known.save()

    def _note_downloaded(self, plan: Imported) -> None:
        if not self.download:
            return
        known = Installation.objects.filter(game=plan.game).first() or Installation(game=plan.game)
        known.repository, known.ref = self.download.repository
        known.digest, known.checked, known.error = self.download.digest, timezone.now(), ""
        known.faction_ids = sorted({*known.faction_ids, *(f.id for f in plan.incoming.factions)})
        known.save()


def import_data(
    path: Path, rules: str = "", as_slug: str = "", progress: Progress = silent
) -> GameImportOutcome:
    """Imports and publishes every game at `path`, or else changes nothing."""
    importer = Importer(rules, as_slug, progress)
    # A game.yaml stands for its folder, which has the factions.
    files = read_files(path.parent if is_game_file(path) and path.is_file() else path)
    return importer.run(files, path.resolve().name)


def _refuse_other_game(game: Game, last: Snapshot | None, incoming: IncomingGame) -> None:
    if incoming.is_export and is_same_game(incoming, game):
        return
    if game.built_in:
        owner = "a built-in game"
    elif last is None:
        owner = "a game that was made in the admin"
    elif not is_same_game(incoming, game):
        owner = f"another game system, {game.name}"
    else:
        return
    raise SlugNeededError(f"“{game.slug}” is {owner}. {_KEEP_BOTH}")


def _refuse_what_no_column_holds(data: GameData) -> None:
    if (data.info.usual_limit or 0) >= 2**31:
        raise InputError(f"The usual limit of {data.info.name} is too large.")
    for faction in (data.system, *data.factions):
        if abs(faction.revision) >= 2**63:
            raise InputError(f"The revision of {faction.name} is too large.")


def _combine(
    incoming: IncomingGame, installed: GameData | None, replaced: Collection[str] | None = None
) -> GameData:
    """The files that arrive, and the installed ones that they do not replace.

    A whole repository is believed about its revisions, and the factions whose ids are `replaced`
    stay only if it still has them.
    """
    system = incoming.system or (installed and installed.system)
    info = incoming.info or (installed and installed.info)
    assert system
    assert info
    by_key = {faction.key: faction for faction in installed.factions} if installed else {}
    factions = incoming.factions
    if incoming.rules is None:
        factions = with_keys(factions, by_key.values())
    arriving = {faction.key: faction for faction in factions}
    if replaced is not None:
        by_key = {key: f for key, f in by_key.items() if key in arriving or f.id not in replaced}
    elif installed:
        _refuse_older(system, installed.system, incoming.slug)
        for faction in factions:
            _refuse_older(faction, by_key.get(faction.key, faction), incoming.slug)
    by_key |= arriving
    return GameData(
        info=msgspec.structs.replace(info, slug=incoming.slug),
        system=system,
        factions=tuple(by_key.values()),
        rules=incoming.rules or (installed.rules if installed else RuleSet()),
    )


def _not_brought(incoming: IncomingGame, old: GameData, new: GameData) -> list[str]:
    keys, ids = {f.key for f in new.factions}, {f.id for f in incoming.factions}
    gone = [faction.name for faction in old.factions if faction.key not in keys]
    kept = [faction.name for faction in new.factions if faction.id not in ids]
    fates = {"No longer in the repository": gone, "Kept from an upload": kept}
    return [f"{fate}: {listing(names)}." for fate, names in fates.items() if names]


def _refuse_older(new: Faction, installed: Faction, game: str) -> None:
    if new.revision < installed.revision:
        raise SlugNeededError(
            f"{new.name} has revision {new.revision} here, and {game} already has revision "
            f"{installed.revision}. {_KEEP_BOTH}"
        )
