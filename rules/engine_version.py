"""Which engine this is, so that a verdict which another one stored is known to be out of date."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def engine_version() -> str:
    """A hash of the package's source: nobody has to remember to raise a number."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
