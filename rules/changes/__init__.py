"""How one release of a game differs from another, in players' words."""

from rules.changes.games import compare
from rules.changes.model import Change, Section

__all__ = ["Change", "Section", "compare"]
