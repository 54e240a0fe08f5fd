"""Why nothing can be saved, in words for a player."""

import errno
import sqlite3

BUSY = "The site's database is busy with other work."
FULL = "The site's disk is full."
UNWRITABLE = "The site cannot write to its disk."

_SQLITE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
}
_POSTGRESQL = {"55P03": BUSY, "53100": FULL, "58030": UNWRITABLE, "25006": UNWRITABLE}
_SYSTEM = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: UNWRITABLE, errno.EFBIG: FULL}


def storage_fault(error: BaseException | None) -> str | None:
    """None if the error is of another kind. One that follows from such a fault counts too."""
    while error:
        cause = (
            _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            or _POSTGRESQL.get(getattr(error, "sqlstate", ""))
            or _SYSTEM.get(getattr(error, "errno", 0))
        )
        if cause:
            return cause
        error = error.__cause__ or error.__context__
    return None
