"""Finding in a game the list that a text means."""
