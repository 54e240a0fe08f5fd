from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from armybuilder.editor.admin.bounds.forms import ArmyCountForm
from armybuilder.editor.admin.pages import RowAdmin, advanced
from armybuilder.games.models import Trait


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    form = ArmyCountForm
    game_path = "game"
    list_display = ["name", "faction", "game_name"]
    ordering = ["name"]
    readonly_fields = ["data_id"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            (None, {"fields": ["name", "text", ("fewest", "most", "counted_per")]}),
            ("Marks", {"fields": ["hidden", "unverified"]}),
            advanced(*(["data_id"] if obj else []), "limits", "modifiers", "info", "details"),
        ]
