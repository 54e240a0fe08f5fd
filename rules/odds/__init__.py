"""Exact odds. `arrival_odds` is the way in."""

from rules.odds.chances import exact, parse_chance, percent
from rules.odds.forecast import Odds
from rules.odds.past import Past
from rules.odds.reserves import arrival_odds, find_reserves

__all__ = ["Odds", "Past", "arrival_odds", "exact", "find_reserves", "parse_chance", "percent"]
