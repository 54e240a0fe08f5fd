"""How one release of a game differs from another, in players' words."""

from rules.upgrade.changes.games import compare
from rules.upgrade.changes.model import Change, Section

__all__ = ["Change", "Section", "compare"]
