from django import template

from armybuilder.accounts.mail import needs_confirming
from armybuilder.lists.access import known_player

register = template.Library()
register.simple_tag(known_player)
register.filter(needs_confirming)
