"""Readers and writers of lists and game data."""
