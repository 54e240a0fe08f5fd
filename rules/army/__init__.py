"""An immutable list, and the edits that make a new one."""
