"""The built-in games, and the rules that can be attached to imported ones."""

import hashlib
import sys
from functools import cache
from pathlib import Path

from django.db import transaction
from msgspec.structs import replace

from armybuilder.games.models import Blob, Game
from armybuilder.games.updates import (
    Snapshot,
    Update,
    apply_update,
    imported_system,
    open_snapshot,
    plan_update,
    release_basis,
)
from rules.catalogue import release
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.data import Faction
from rules.catalogue.game import GameData
from rules.catalogue.packs import Pack, pack_for
from rules.catalogue.release import unpack_rules
from rules.errors import InputError
from rules.formats.game_file import read_attached_rules, read_game
from rules.words import suggestion

FOLDER = Path(__file__).with_name("starter")


def starter_slugs() -> list[str]:
    return sorted(example.parent.name for example in FOLDER.glob("*/example.json"))


def _files(slug: str) -> dict[str, bytes]:
    paths = sorted((FOLDER / slug).rglob("*.yaml"))
    return {path.relative_to(FOLDER / slug).as_posix(): path.read_bytes() for path in paths}


def _example(slug: str) -> str:
    return (FOLDER / slug / "example.json").read_text(encoding="utf-8")


def _attachable() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("attachable/*.yaml"))}


@cache
def _parsed(files: tuple[tuple[str, bytes], ...]) -> GameData:
    return read_game(dict(files))


def read_starter(slug: str) -> GameData:
    return _parsed(tuple(_files(slug).items()))


def attachable_names() -> list[str]:
    return list(_attachable())


def attachable_rules(name: str) -> RuleSet:
    """The rules of the built-in game with this slug, in the form that fits imported data."""
    paths = _attachable()
    if name not in paths:
        raise InputError(f"There are no rules called “{name}” to attach.{suggestion(name, paths)}")
    return read_attached_rules(paths[name].read_bytes(), read_starter(name))


def attached_to(system: Faction, own: RuleSet, name: str = "") -> Pack:
    """A game's pack, and with it the attachable rules of this name."""
    found, added = pack_for(system, own), attachable_rules(name) if name else RuleSet()
    return replace(found, rules=found.rules + added.rules, traits=found.traits + added.traits)


def attached_name(snapshot: Snapshot) -> str:
    """That of the attachable rules which it has, if any."""
    return next((name for name in attachable_names() if _has_rules(snapshot, name)), "")


def _has_rules(snapshot: Snapshot, name: str) -> bool:
    known = {rule.id for rule in attachable_rules(name).rules} if name else set()
    return any(rule.id in known for rule in snapshot.attached.rules)


def attached_again(snapshot: Snapshot, name: str) -> Pack:
    """The rules of today, in place of those that a snapshot has. A name that it lacks stays out."""
    had = _has_rules(snapshot, name)
    return attached_to(snapshot.data.system, snapshot.data.rules, name if had else "")


def starter_digest(slug: str) -> str:
    """Changes whenever a built-in game, its example or its attachable rules do."""
    parts = [*_files(slug).values(), _example(slug).encode()]
    if attachable := _attachable().get(slug):
        parts.append(attachable.read_bytes())
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def install_starters() -> None:
    """Installs the built-in games and the packs, and corrections to them."""
    for slug in starter_slugs():
        digest = starter_digest(slug)
        known = Game.objects.filter(slug=slug).values_list("built_in", "starter_digest").first()
        if known is None or (known[0] and known[1] != digest):
            _install(slug, digest)
        for game in Game.objects.filter(attached_rules=slug).exclude(starter_digest=digest):
            _reattach(game, digest)
    for game in Game.objects.filter(built_in=False).exclude(snapshot={}):
        if _lacks_its_pack(game):
            print(f"Adding its rules to {game.name}.", file=sys.stderr)
            _reattach(game, game.starter_digest)


def _lacks_its_pack(game: Game) -> bool:
    """Told without opening the game, as every start asks."""
    system = imported_system(game)
    own = unpack_rules(Blob.content_of(game.snapshot["data"]["rules"]))
    # Attachable rules are slow to read, and `starter_digest` has kept them up to date.
    if game.attached_rules and pack_for(system, own) == Pack():
        return False
    wanted = attached_to(system, own, game.attached_rules)
    return bool(release.digest(wanted) != game.snapshot["attached"])


@transaction.atomic
def _install(slug: str, digest: str) -> None:
    data, example = read_starter(slug), _example(slug)
    game, _ = Game.objects.get_or_create(
        slug=slug, defaults={"name": data.info.name, "built_in": True}
    )
    if game.example == game.starter_example:
        game.example = example
    game.starter_example = example
    new = Snapshot(data)
    _correct(game, plan_update(game, open_snapshot(game.snapshot), new, new), digest)


@transaction.atomic
def _reattach(game: Game, digest: str) -> None:
    if last := open_snapshot(game.snapshot):
        rules = attached_to(last.data.system, last.data.rules, game.attached_rules)
        # An upload that waits in the draft goes on waiting.
        basis = release_basis(game, last) if game.current_release else None
        to_publish = basis and Snapshot(basis.data, attached_again(basis, game.attached_rules))
        _correct(game, plan_update(game, last, Snapshot(last.data, rules), to_publish), digest)


def _correct(game: Game, update: Update, digest: str) -> None:
    game.starter_digest = digest
    apply_update(game, update)
    for conflict in update.conflicts:
        print(f"Updating {game.name}: {conflict}. The edit is kept.", file=sys.stderr)
