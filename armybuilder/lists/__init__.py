"""Stored lists: their models and versions, who may reach them, and their links."""
