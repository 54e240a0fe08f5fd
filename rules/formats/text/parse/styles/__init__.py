"""The kinds of line that each builder, app or event writes."""
