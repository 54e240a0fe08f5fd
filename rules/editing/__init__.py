"""The edits that make a new list of an old one."""
