"""The planner as a player meets it. The search itself is `rules.planner`."""
