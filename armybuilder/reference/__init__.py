"""Public, read-only pages about a game: its units and rules, and what each release changed."""
