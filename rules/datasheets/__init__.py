"""A unit's stat lines and rules as plain data."""
