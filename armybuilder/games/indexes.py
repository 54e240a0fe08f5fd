"""Each release's index of unit names. It is made once, as making it reads every faction."""

import zlib
from collections.abc import Callable

import msgspec

from armybuilder.games.models import StoredIndex
from rules.catalogue.unit_index import INDEX_VERSION, UnitIndex


def stored_index(release: str, make: Callable[[], UnitIndex]) -> UnitIndex:
    rows = StoredIndex.objects.filter(pk=release, version=INDEX_VERSION)
    if content := rows.values_list("content", flat=True).first():
        return msgspec.json.decode(zlib.decompress(content), type=UnitIndex)
    index = make()
    content = zlib.compress(msgspec.json.encode(index))
    StoredIndex.objects.bulk_create(
        [StoredIndex(release_id=release, version=INDEX_VERSION, content=content)],
        update_conflicts=True,
        update_fields=["version", "content"],
        unique_fields=["release"],
    )
    return index
