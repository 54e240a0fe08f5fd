"""A game at the table, as a log of events. It does no input or output, and dice are passed in."""
