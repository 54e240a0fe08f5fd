"""Exact odds. `arrival_odds` is the way in."""

from rules.odds.chances import exact, parse_chance, percent
from rules.odds.forecast import Odds
from rules.odds.reserves import arrival_odds

__all__ = ["Odds", "arrival_odds", "exact", "parse_chance", "percent"]
