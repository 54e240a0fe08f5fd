from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join

from armybuilder.games.admin.pages import GameFilter, RowAdmin, advanced, list_url
from armybuilder.games.admin.records import RecordForm
from armybuilder.games.models import Detachment, Faction, Option, Trait, Unit
from rules.words import counted

_PARTS: tuple[Any, ...] = (Unit, Option, Detachment, Trait)


@admin.register(Faction)
class FactionAdmin(RowAdmin):
    form = RecordForm
    owner = game_path = "game"
    list_display = ["title", "game_name", "library", "revision"]
    list_filter = [GameFilter]
    ordering = ["game", "-is_system", "name"]
    readonly_fields = ["place", "contents"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("shared_info", "details")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        head = ["place", "contents"] if obj else []
        head += [] if obj and obj.is_system else ["name", "library"]
        return [
            (None, {"fields": [*head, "unverified"]}),
            advanced("links", "cost_types", "shared_info", "details"),
        ]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request) and not (obj and obj.is_system)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would list thousands of rows."""
        counts = {
            model._meta.verbose_name_plural: model.objects.filter(faction__in=objs).count()
            for model in _PARTS
        }
        return list(map(str, objs)), counts, set(), []

    @admin.display(description="Name", ordering="name")
    def title(self, faction: Faction) -> str:
        return str(faction)

    def contents(self, faction: Faction) -> str:
        links = (
            (
                list_url(model._meta.model_name, game=faction.game_id, faction=faction.pk),
                counted(model.objects.filter(faction=faction).count(), model._meta.verbose_name),
            )
            for model in _PARTS
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', links)
