"""Sorts a heap of BattleScribe files into game systems and their catalogues."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec

from rules.catalogue.audit import refuse_cycles
from rules.catalogue.data import Faction
from rules.catalogue.game import GameData, GameInfo
from rules.errors import InputError
from rules.formats.battlescribe.cycles import files_in_a_cycle
from rules.formats.battlescribe.data import read_data_file
from rules.formats.battlescribe.documents import is_data_file, markup, vet
from rules.words import slug

# Tags and attributes in all files together.
MAX_MARKUP = 6_000_000

_MAX_SUSPECTS = 5
_ENDINGS = (".gst", ".cat", ".gstz", ".catz")


@dataclass
class SystemFiles:
    """What an archive has of one game system."""

    system_id: str
    # None when the archive has only catalogues of this system.
    system: Faction | None = None
    path: str = ""
    factions: list[Faction] = field(default_factory=list)
    # What was left out, as sentences.
    notes: list[str] = field(default_factory=list)


def read_archive(
    files: Mapping[str, bytes], progress: Callable[[str], None] = lambda step: None
) -> list[SystemFiles]:
    """Reads the game data among `files`, told by its content. One broken file fails them all."""
    paths = [
        path
        for path in sorted(files)
        if is_data_file(files[path]) or path.lower().endswith(_ENDINGS)
    ]
    groups: list[SystemFiles] = []
    catalogues = []
    if sum(markup(files[path]) for path in paths) > MAX_MARKUP:
        raise InputError(
            f"The files have more than the {MAX_MARKUP:,} tags and attributes allowed."
        )
    # Reading takes many times as long, so a file that is cut off is looked for first.
    for path in paths:
        with _blamed(path):
            vet(files[path])
    _refuse_early(files, sorted(files_in_a_cycle(files, paths)))
    for number, path in enumerate(paths, 1):
        progress(f"Reading {path} ({number} of {len(paths)})")
        with _blamed(path):
            file = read_data_file(files[path])
        if file.is_system:
            _add_system(groups, file.faction, path)
        else:
            catalogues.append((path, file))
    for path, file in catalogues:
        _add_faction(_group_for(groups, file.system_id, path), file.faction)
    for group in groups:
        group.factions.sort(key=lambda faction: (faction.name.casefold(), faction.id))
    return groups


def _refuse_early(files: Mapping[str, bytes], suspects: list[str]) -> None:
    """Refuses a cycle among a few files. The import checks the whole game later in any case."""
    system, factions = Faction(key="", id="", name=""), []
    for path in suspects[:_MAX_SUSPECTS]:
        with _blamed(path):
            file = read_data_file(files[path])
        if file.is_system:
            system = file.faction
        else:
            factions.append(file.faction)
    info = GameInfo(slug="", name="")
    refuse_cycles(GameData(info=info, system=system, factions=tuple(with_keys(factions))))


@contextmanager
def _blamed(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path} cannot be read: {error}.") from None
    except RecursionError:
        raise InputError(f"{path} cannot be read: it is nested too deeply.") from None


def _add_system(groups: list[SystemFiles], system: Faction, path: str) -> None:
    for group in groups:
        if group.system and (group.system.id, group.system.name) == (system.id, system.name):
            group.system = _newer(group, group.system, system)
            return
    groups.append(SystemFiles(system.id, system, path))


def _group_for(groups: list[SystemFiles], system_id: str, path: str) -> SystemFiles:
    """Two editions can share an id. A catalogue then belongs to the one that lies nearest."""
    same = [group for group in groups if group.system_id == system_id]
    if not same:
        groups.append(SystemFiles(system_id))
        return groups[-1]
    folders = path.split("/")[:-1]

    def nearness(group: SystemFiles) -> tuple[int, int]:
        own = group.path.split("/")[:-1]
        common = sum(own[: n + 1] == folders[: n + 1] for n in range(len(own)))
        return common, -len(own)

    return max(same, key=nearness)


def _add_faction(group: SystemFiles, faction: Faction) -> None:
    for index, known in enumerate(group.factions):
        if (known.id, known.name) == (faction.id, faction.name):
            group.factions[index] = _newer(group, known, faction)
            return
    group.factions.append(faction)


def _newer(group: SystemFiles, first: Faction, second: Faction) -> Faction:
    kept = second if second.revision > first.revision else first
    if first != second:
        group.notes.append(
            f"There are two versions of {kept.name}. The one with revision {kept.revision} is used."
        )
    return kept


def with_keys(factions: Sequence[Faction], installed: Iterable[Faction] = ()) -> list[Faction]:
    """Gives each faction a unique key: the one that it is installed under, or else its id.

    Factions that share an id are told apart by name, whatever order their files come in.
    """
    known = {(faction.id, faction.name): faction.key for faction in installed}
    incoming = {(faction.id, faction.name) for faction in factions}
    sharers = Counter(faction_id for faction_id, _ in incoming | known.keys())
    newcomers = Counter(faction_id for faction_id, _ in incoming - known.keys())
    taken = set(known.values())
    keyed = []
    for faction in factions:
        absent = [key for who, key in known.items() if who[0] == faction.id and who not in incoming]
        if (faction.id, faction.name) in known:
            key = known[faction.id, faction.name]
        elif len(absent) == newcomers[faction.id] == 1:
            key = absent[0]  # it was renamed
        else:
            key = faction.id if sharers[faction.id] == 1 else f"{faction.id}-{slug(faction.name)}"
            while key in taken:
                key += "-2"
            taken.add(key)
        keyed.append(msgspec.structs.replace(faction, key=key))
    return keyed
