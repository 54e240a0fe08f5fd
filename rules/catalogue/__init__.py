"""Immutable game data, and the view of it that one faction has."""
