import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length

_MAX_PARTS = 2_000
_MAX_LIST_BYTES = 500_000
# No part is stored in fewer characters.
_SHORTEST_PART = 30


def _parts(holder: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for part in (*holder.get("picks", ()), *holder.get("forces", ())):
        yield part["key"], part.get("count", 1)
        yield from _parts(part)


def count(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("lists", "ListVersion").objects.annotate(size=Length("document"))
    own = versions.filter(army_list=models.OuterRef("pk")).values("army_list")
    total = models.Subquery(own.annotate(total=models.Sum("size")).values("total"))
    apps.get_model("lists", "ArmyList").objects.update(stored_bytes=Coalesce(total, 0))

    sizes: dict[str, int] = {}
    large = versions.filter(size__gt=_MAX_PARTS * _SHORTEST_PART)
    for document in large.values_list("document", flat=True).iterator(5):
        try:
            parts, size = sorted(_parts(json.loads(document))), len(document.encode())
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # A damaged list must not stop the upgrade.
        if len(parts) > _MAX_PARTS or size > _MAX_LIST_BYTES:
            fingerprint = hashlib.sha256(ascii(parts).encode()).hexdigest()
            sizes[fingerprint] = max(size, sizes.get(fingerprint, 0))
    oversize = apps.get_model("lists", "OversizeList")
    oversize.objects.bulk_create(oversize(pk=key, size=size) for key, size in sizes.items())


class Migration(migrations.Migration):
    """Apart from its neighbours, as PostgreSQL cannot alter a table whose rows have just changed."""

    dependencies = [("lists", "0010_stored_bytes")]

    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
