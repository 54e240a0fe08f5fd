from django import template

from armybuilder.lists.access import known_player

register = template.Library()
register.simple_tag(known_player)
