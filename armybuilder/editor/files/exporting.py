"""A game as an archive in our own data format."""

import io
import zipfile
from collections.abc import Callable

from armybuilder.games.drafts import read_draft
from armybuilder.games.examples import example_file
from armybuilder.games.export_base import BASE_FILE, write_base
from armybuilder.games.models import Game
from armybuilder.games.publishing import freeze_draft
from armybuilder.games.releases import release_data
from armybuilder.games.updates import open_snapshot
from rules.catalogue.audit import refuse_cycles
from rules.catalogue.game import GameData
from rules.errors import InputError
from rules.formats.game_file import write_game


def _data(game: Game, draft: bool) -> GameData:
    if draft:
        data = read_draft(game)
        refuse_cycles(data)  # it could not be imported again
        return data
    if game.current_release is None:
        raise InputError(f"{game.name} has not been published. Export its draft.")
    return release_data(game.current_release)


def export_files(
    game: Game, draft: bool, progress: Callable[[str, int, int], None] | None = None
) -> dict[str, bytes]:
    """The files of the current release or of the draft, by name."""
    data = _data(game, draft)
    files: dict[str, bytes] = {}
    for name, content in write_game(data):
        files[name] = content
        if progress:
            progress(f"Writing {name}", len(files), len(data.factions) + 1)
    basis = game.current_release.basis if game.current_release and not draft else {}
    if base := open_snapshot(basis or game.snapshot):
        files[BASE_FILE] = write_base(base)
    if game.example:
        release = freeze_draft(game).pk if draft else str(game.current_release_id)
        files["example.json"] = example_file(game, release).encode()
    return files


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes, as no member bears the time."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
