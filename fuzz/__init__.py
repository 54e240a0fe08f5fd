"""Feeds damaged copies of our own files to every reader. Run it with `make fuzz`."""
