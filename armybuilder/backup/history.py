"""What a site knows to have been closed since a backup was made."""

from collections.abc import Iterator
from datetime import UTC, datetime

from django.conf import settings
from django.contrib.auth.models import User
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max

from armybuilder.accounts.closing import ACCOUNT_FIELDS
from armybuilder.backup import keys, tables
from armybuilder.backup.archive import Origin
from armybuilder.backup.people import People, read_people, with_absentees
from armybuilder.closures.models import Closure, Kind
from armybuilder.lists.models import ListVersion, Player

_NUMBERED = (User, Player, ListVersion)
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class History:
    """Make it before the backup is loaded, and ask it afterwards."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.present = read_people()
        self.people = with_absentees(self.present)
        self.closures = list(Closure.objects.all())
        self._last_keys = {table: tables.last_key(table) for table in _NUMBERED}
        self._began = MigrationRecorder.Migration.objects.earliest("applied").applied
        if (time := keys.last_restore()) and not self._restores(_LONG_AGO):
            # By a version that did not record to which backup.
            self.closures.append(_restored(_LONG_AGO, time))

    def since(self, backup: People) -> tuple[list[Closure], bool]:
        """The closures that the backup lacks, oldest first, and whether that is all of them."""
        held = set(Closure.objects.values_list("kind", "subject", "heir", "time"))
        news = [c for c in self.closures if (c.kind, c.subject, c.heir, c.time) not in held]
        news += self._shown_by_rows(backup)
        whole = self._was_running(backup)
        if not self.origin.has_closures:
            follows = self._follows(backup)
            whole &= follows
            news += _differences(backup, self.present) if follows else []
        news.append(_restored(self.origin.made, datetime.now(UTC)))
        return sorted(news, key=lambda closure: closure.time), whole

    def _shown_by_rows(self, backup: People) -> Iterator[Closure]:
        for token, time in self.present.revoked.items():
            if token not in backup.revoked:
                yield Closure(kind=Kind.LINK, subject=token, time=time)
        for key, time in self.present.binned.items():
            if time > self.origin.made:
                yield Closure(kind=Kind.BINNED, subject=key, time=time)

    def _restores(self, after: datetime) -> list[datetime]:
        """When the backups were made that the site has gone back to since then."""
        restores = (c for c in self.closures if c.kind == Kind.RESTORED and c.time > after)
        return [datetime.fromisoformat(closure.subject) for closure in restores]

    def _was_running(self, backup: People) -> bool:
        """Whether the backup was made of this very database."""
        signed = self.origin.secret_keys
        ours = signed[0] == settings.SECRET_KEY if signed else self.people.overlaps(backup)
        return ours and self._began < self.origin.made

    def _follows(self, backup: People) -> bool:
        """Whether the site once had all that the backup has, so that what it lacks was closed."""
        restores = self._restores(self.origin.made)
        return (
            (self._was_running(backup) or (bool(restores) and self.present.overlaps(backup)))
            and all(made >= self.origin.made for made in restores)
            and all(
                (table._base_manager.aggregate(last=Max("pk"))["last"] or 0) <= last
                for table, last in self._last_keys.items()
            )
        )


def _restored(made: datetime, time: datetime) -> Closure:
    return Closure(kind=Kind.RESTORED, subject=made.isoformat(), time=time)


def _differences(then: People, now: People) -> Iterator[Closure]:
    """The closures that a version which recorded none would have recorded."""
    heirs = {}
    for key, owner in then.owners.items():
        if key not in now.owners:
            yield Closure(kind=Kind.DELETED, subject=key)
        elif now.owners[key] != owner:
            heirs[owner] = now.owners[key]
            yield Closure(kind=Kind.MOVED, subject=key, heir=heirs[owner])
    for key, user in then.users.items():
        if key not in now.users:
            yield Closure(kind=Kind.USER, subject=key)
        elif any(
            getattr(user, f) != getattr(now.users[key], f) for f in (*ACCOUNT_FIELDS, "games")
        ):
            yield Closure(kind=Kind.ACCOUNT, subject=key)
    for key, player in then.players.items():
        if key not in now.players:
            kind = Kind.MERGED if key in heirs else Kind.PLAYER
            yield Closure(kind=kind, subject=key, heir=heirs.get(key, ""))
            continue
        if player.recovery_hash != now.players[key].recovery_hash:
            yield Closure(kind=Kind.RECOVERY, subject=key)
        for secret in player.browsers.keys() - now.players[key].browsers:
            yield Closure(kind=Kind.BROWSER, subject=secret, heir=key)
    yield from _copies(then, now)
    for key in then.sessions - now.sessions:
        yield Closure(kind=Kind.SESSION, subject=key)


def _copies(then: People, now: People) -> Iterator[Closure]:
    """Of a disconnected browser's copies, only the owner matters, so any of them will do."""
    copies = {owner: key for key, owner in now.owners.items() if key not in then.owners}
    holders = {secret: key for key, player in now.players.items() for secret in player.browsers}
    for key, player in then.players.items():
        for secret, brought in player.browsers.items():
            if (holder := holders.get(secret, key)) != key and holder in copies:
                for kept in brought or []:
                    if now.owners.get(kept) != holder:
                        yield Closure(kind=Kind.COPIED, subject=kept, heir=copies[holder])
