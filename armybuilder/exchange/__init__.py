"""One list's import, export and move to another edition."""
