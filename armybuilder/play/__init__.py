"""The play view: stored games, the opponent's list, and plain data for its templates."""
