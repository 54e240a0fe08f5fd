"""Taking a list to another release of its game, with nothing dropped."""

from rules.editing.carrying import carry_over
from rules.upgrade.outcome import Upgrade, upgrade

__all__ = ["Upgrade", "carry_over", "upgrade"]
