"""(army, game) -> report: costs, counts, problems, and what is available and why not."""
