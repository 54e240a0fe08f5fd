"""Games, publishing them, and their releases."""

import json
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import NestedObjects
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.html import format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from armybuilder.games.admin.pages import DraftAdmin, GameFilter, list_url, publish_and_tell
from armybuilder.games.models import Game, Release
from armybuilder.games.publishing import unpublished_changes
from rules.words import counted, slug

_PARTS = {
    "faction": "Factions",
    "unit": "Units",
    "option": "Options",
    "detachment": "Detachments",
    "trait": "Traits",
    "armyrule": "Army rules",
}


class GameForm(forms.ModelForm[Game]):
    def clean_slug(self) -> str:
        text: str = self.cleaned_data["slug"]
        if text != slug(text):
            raise ValidationError(f"Use small letters, digits and hyphens, as in {slug(text)}.")
        return text

    def clean_date(self) -> str:
        text: str = self.cleaned_data["date"]
        if text and "date" in self.changed_data:
            try:
                date.fromisoformat(text + "-01-01"[len(text) - 4 :] if len(text) >= 4 else "")
            except ValueError:
                raise ValidationError("Write a date as 2026-04-30, 2026-04 or 2026.") from None
        return text

    def clean_example(self) -> str:
        text: str = self.cleaned_data["example"]
        try:
            if not text or isinstance(json.loads(text), dict):
                return text
        except (ValueError, RecursionError):
            pass
        raise ValidationError("Paste a whole list file, in Army Builder's JSON.")

    def clean(self) -> dict[str, Any]:
        """Untouched text keeps its spaces and line ends."""
        super().clean()
        untouched = self.cleaned_data.keys() - self.changed_data
        return self.cleaned_data | {name: getattr(self.instance, name) for name in untouched}


@admin.register(Game)
class GameAdmin(DraftAdmin):
    form = GameForm
    list_display = ["name", "slug", "edition", "state"]
    actions = None

    def game_of(self, obj: Game) -> Game:
        return obj

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        head = [*(["contents"] if obj else []), "name", "slug", "edition", "description"]
        return [
            (None, {"fields": [*head, "usual_limit", "source", "date"]}),
            ("Example list", {"fields": ["example"], "classes": ["collapse"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["contents", "slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request) and not (obj and obj.built_in)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would list thousands of rows. Saved lists protect their game."""
        (game,) = objs
        collector = NestedObjects(using=game._state.db)
        collector.collect(list(game.releases.all()))
        names = [str(row._meta.verbose_name) for row in collector.protected]
        protected = [counted(names.count(name), name) for name in sorted(set(names))]
        counts = {"factions": game.factions.count() - 1, "releases": game.releases.count()}
        return [str(game)], counts, set(), protected

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.publish_view))
        return [path("<int:pk>/publish/", view, name="games_game_publish"), *super().get_urls()]

    def publish_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        game = get_object_or_404(Game, pk=pk)
        if not self.has_change_permission(request, game):
            raise PermissionDenied
        publish_and_tell(request, game)
        back = request.POST.get("next", "")
        is_local = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(back if is_local else "admin:index")

    def state(self, game: Game) -> str:
        if game.current_release is None:
            return "Not published"
        edits = ", with unpublished changes" if unpublished_changes(game) else ""
        return f"Release {game.current_release.number}{edits}"

    def contents(self, game: Game) -> str:
        links = ((list_url(model, game=game.pk), title) for model, title in _PARTS.items())
        return format_html_join(" · ", '<a href="{}">{}</a>', links)


@admin.register(Release)
class ReleaseAdmin(admin.ModelAdmin[Release]):
    list_display = ["__str__", "created", "is_current", "digest"]
    list_filter = [GameFilter]
    game_path = "game"
    list_select_related = ["game"]
    fields = ["game", "number", "created", "is_current", "digest"]
    readonly_fields = ["created", "is_current"]

    @admin.display(description="Current", boolean=True)
    def is_current(self, release: Release) -> bool:
        return release.game.current_release_id == release.pk

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
