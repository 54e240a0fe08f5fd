"""Optional accounts and recovery links: the ways that a player's lists reach another browser."""
