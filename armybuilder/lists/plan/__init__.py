"""The sections of the battle plan, in the order of the page."""

from armybuilder.lists.plan.section import Section

SECTIONS: list[type[Section]] = []
