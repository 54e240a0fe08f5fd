"""The admin of a game: its draft's pages, its files, and releasing it."""
