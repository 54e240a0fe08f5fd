"""Saying that a faction is incomplete, wherever one is picked."""

from django import template

from armybuilder.games.missing import Missing, missing_libraries
from rules.words import listing

register = template.Library()
register.filter(missing_libraries)


@register.filter
def lacked_by(missing: Missing, key: str) -> str:
    """The files that the faction lacks, or nothing if it is whole."""
    return listing((f"“{name}”" for name in missing.get(key, ())), most=4)
