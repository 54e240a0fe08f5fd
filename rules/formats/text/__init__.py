"""Lists as text."""
