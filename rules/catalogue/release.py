"""The stored form of a game: a manifest, and blobs that are named by their hash."""

import hashlib
import zlib
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

import msgspec

from rules.catalogue.army_rules import RuleSet
from rules.catalogue.data import Faction
from rules.catalogue.game import FactionHead, Game, GameData, GameInfo
from rules.catalogue.packs import usual_fields
from rules.errors import InputError
from rules.numbers import tidy

SCHEMA = 1

T = TypeVar("T")
# Keeps the bytes of a blob under their hash, or gives them back.
Put = Callable[[str, bytes], None]
Get = Callable[[str], bytes]


class StoredFaction(FactionHead, frozen=True, kw_only=True):
    blob: str


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    schema: int
    info: GameInfo
    system: str
    factions: tuple[StoredFaction, ...]
    rules: str


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    return [
        (f.name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory())
        for f in msgspec.structs.fields(kind)
    ]


def to_plain(value: Any) -> Any:
    """Game data as JSON's types, without defaults. Equal data gives the same result.

    msgspec's own encoder does not: it keeps a string that only equals its default.
    """
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        fields = {config.tag_field: config.tag} if config.tag_field else {}
        for name, default in _defaults(type(value)):
            member = getattr(value, name)
            if member != default:
                fields[name] = member if type(member) is str else to_plain(member)
        return fields
    if isinstance(value, tuple):
        return [to_plain(member) for member in value]
    if isinstance(value, dict):
        return {key: to_plain(value[key]) for key in sorted(value)}
    if isinstance(value, Decimal):
        number = tidy(value)
        return number if isinstance(number, int) else f"{number:f}"
    return value


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def digest(value: msgspec.Struct) -> str:
    return _hash(msgspec.json.encode(to_plain(value)))


def pack(value: msgspec.Struct, put: Put) -> str:
    """Stores a blob, and gives its hash."""
    content = msgspec.json.encode(to_plain(value))
    name = _hash(content)
    put(name, zlib.compress(content))
    return name


def unpack(blob: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(blob), type=kind)


def unpack_rules(blob: bytes) -> RuleSet:
    plain = msgspec.json.decode(zlib.decompress(blob))
    plain["rules"] = [usual_fields(rule["kind"]) | rule for rule in plain.get("rules", ())]
    return msgspec.convert(plain, RuleSet)


def pack_game(data: GameData, put: Put) -> Manifest:
    return Manifest(
        schema=SCHEMA,
        info=data.info,
        system=pack(data.system, put),
        factions=tuple(
            StoredFaction(key=f.key, id=f.id, name=f.name, library=f.library, blob=pack(f, put))
            for f in data.factions
        ),
        rules=pack(data.rules, put),
    )


def unpack_game(manifest: Manifest, get: Get) -> GameData:
    return GameData(
        info=manifest.info,
        system=unpack(get(manifest.system), Faction),
        factions=tuple(unpack(get(stored.blob), Faction) for stored in manifest.factions),
        rules=unpack_rules(get(manifest.rules)),
    )


def read_manifest(plain: dict[str, Any]) -> Manifest:
    if plain["schema"] > SCHEMA:
        raise InputError("This game was published by a newer Army Builder. Upgrade to open it.")
    return msgspec.convert(plain, Manifest)


def same_faction(old: Game, new: Game, key: str) -> bool:
    """Whether two games have this faction alike. Releases can tell without loading it."""
    was, now = old.heads.get(key), new.heads.get(key)
    if was is None or now is None:
        return was is now
    if isinstance(was, StoredFaction) and isinstance(now, StoredFaction):
        return was == now
    return old.load(key) == new.load(key)


def affected_factions(old: Game, new: Game) -> set[str]:
    """The factions whose lists could differ: those that changed, and those that draw on them."""
    keys = old.heads.keys() | new.heads.keys()
    if old.system != new.system or old.rules != new.rules:
        return keys
    affected = {key for key in keys if not same_faction(old, new, key)}
    links = {key: new.load(key).links for key in new.heads.keys() - affected} if affected else {}
    heads = old.heads | new.heads
    while True:
        ids = {heads[key].id for key in affected}
        drawing = {key for key, own in links.items() if any(link.target in ids for link in own)}
        if drawing <= affected:
            return affected
        affected |= drawing
