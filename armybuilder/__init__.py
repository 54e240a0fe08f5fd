"""The Army Builder site: Django on top of the `rules` package."""

__version__ = "0.1.0"
