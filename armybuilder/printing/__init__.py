"""A list on paper."""
