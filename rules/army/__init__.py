"""The immutable list, and nothing that evaluates it."""
