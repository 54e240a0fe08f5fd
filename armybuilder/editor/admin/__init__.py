"""The admin pages for game data. Importing a module registers its pages."""

from django.contrib import admin

from armybuilder.editor.admin import army_rules, detachments, entries, factions, games, traits

__all__ = ["army_rules", "detachments", "entries", "factions", "games", "traits"]

admin.site.site_header = admin.site.site_title = "Army Builder admin"
admin.site.index_title = "Games"
admin.site.enable_nav_sidebar = False
