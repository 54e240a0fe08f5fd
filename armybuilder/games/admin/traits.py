from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from armybuilder.games.admin.bounds import CountForm
from armybuilder.games.admin.fields import NumberField
from armybuilder.games.admin.pages import RowAdmin, advanced
from armybuilder.games.models import Trait


class TraitForm(CountForm):
    fewest = NumberField(least=0, label="Min in an army")
    most = NumberField(least=0, label="Max in an army")
    counted_in = ("roster",)


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    form = TraitForm
    game_path = "game"
    list_display = ["name", "faction", "game_name"]
    ordering = ["name"]
    readonly_fields = ["data_id"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            (None, {"fields": ["name", "text", ("fewest", "most")]}),
            ("Marks", {"fields": ["hidden", "unverified"]}),
            advanced(*(["data_id"] if obj else []), "limits", "modifiers", "info", "details"),
        ]
