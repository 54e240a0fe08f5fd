"""The admin's pages that move a game's prices and data to files and back."""
