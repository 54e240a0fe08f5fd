"""Rate limits. They are counted in the database, so that every worker sees the same."""
