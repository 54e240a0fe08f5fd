"""All of a player's lists as one zip."""

import io
import zipfile
from collections.abc import Iterable
from itertools import count

from armybuilder.lists import files, store
from armybuilder.lists.models import ArmyList
from rules.formats.list_file import write_list


def write_zip(lists: Iterable[ArmyList]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        taken: set[str] = set()
        for army_list in lists:
            saved, stem = store.newest(army_list), files.file_stem(army_list.name)
            names = (f"{stem}-{n}.json" if n > 1 else f"{stem}.json" for n in count(1))
            taken.add(name := next(name for name in names if name not in taken))
            archive.writestr(name, write_list(saved.army, saved.game))
    return out.getvalue()
