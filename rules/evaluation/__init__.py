"""(army, game) -> report, and checks on a game's data."""
