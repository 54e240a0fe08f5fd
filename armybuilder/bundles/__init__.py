"""Export all and Import many: all that a player has, out of the site and into it."""
