"""A list resolved against its game: nodes, counts, conditions, prices, problems, the report."""
