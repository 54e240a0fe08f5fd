"""The battle plan: a list's odds, with a form for each section."""
