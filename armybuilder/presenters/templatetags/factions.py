from django import template

from armybuilder.games.missing import missing_libraries
from armybuilder.presenters.factions import incomplete_note

register = template.Library()
register.filter(missing_libraries)
register.filter(incomplete_note)
