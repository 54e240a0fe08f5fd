"""The home page, and starting a list."""
