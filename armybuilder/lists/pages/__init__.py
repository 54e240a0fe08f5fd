"""Plain data for the templates, built from a report."""
