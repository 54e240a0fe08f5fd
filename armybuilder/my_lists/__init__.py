"""A player's lists, and their bin."""
