"""Writing closures down. Do it in the transaction that closes the thing."""

from collections.abc import Iterable
from datetime import UTC, datetime

from armybuilder.closures.models import Closure, Kind


def identity(number: int, created: datetime) -> str:
    """Of a user or a player. On another site, the number alone is somebody else's."""
    return f"{number}@{created.astimezone(UTC):%Y%m%d%H%M%S%f}"


def record(kind: Kind, *subjects: str, heir: str = "") -> None:
    record_all(Closure(kind=kind, subject=subject, heir=heir) for subject in subjects)


def record_all(closures: Iterable[Closure]) -> None:
    """A repeat only moves the time on."""
    latest = {(c.kind, c.subject, c.heir): c for c in sorted(closures, key=lambda c: c.time)}
    Closure.objects.bulk_create(
        (
            Closure(kind=c.kind, subject=c.subject, heir=c.heir, time=c.time)
            for c in latest.values()
        ),
        batch_size=200,
        update_conflicts=True,
        unique_fields=["kind", "subject", "heir"],
        update_fields=["time"],
    )
