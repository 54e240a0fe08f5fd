"""The JSON API. Only `gate` is imported before its first request, as the rest is slow to load."""
