"""Taking a list to another release of its game, with nothing dropped."""

from rules.upgrade.carrying import carry_over

__all__ = ["carry_over"]
