"""What a player can pick next, what it costs, and why not. Worked out only for an open panel."""
