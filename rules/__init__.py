"""The rules engine. Pure Python: it imports no Django."""
