"""Share links, and a game's example."""
