"""A game's own page."""

import json
from datetime import date
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import NestedObjects
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.editor.admin.conflicts import GuardedForm
from armybuilder.editor.admin.draft_admin import DraftAdmin
from armybuilder.games.editors import is_site_admin
from armybuilder.games.models import ArmyRule, Detachment, DraftEdit, Game, Option, Trait, Unit
from rules.words import counted, listing, slug


class GameForm(GuardedForm):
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
    actions = None

    def game_of(self, obj: Game) -> Game:
        return obj

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("snapshot")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")

    def response_post_save_add(self, request: HttpRequest, obj: Game) -> Any:
        return redirect("admin:games_game_change", obj.pk)

    def response_post_save_change(self, request: HttpRequest, obj: Game) -> Any:
        return redirect("admin:games_game_change", obj.pk)

    def edits_of(self, request: HttpRequest, obj: Game) -> QuerySet[DraftEdit]:
        return obj.edits.all()

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if game := kwargs.get("obj"):
            own = {"faction__game": game}
            context["counts"] = [
                ("faction", "Factions", game.factions.filter(is_system=False).count()),
                ("trait", "Traits", Trait.objects.filter(game=game).count()),
                (
                    "detachment",
                    "Detachments",
                    Detachment.objects.filter(**own).count(),
                ),
                ("unit", "Units", Unit.objects.filter(**own).count()),
                ("option", "Options", Option.objects.filter(**own).count()),
                ("armyrule", "Army rules", ArmyRule.objects.filter(game=game).count()),
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        about = [("name", "edition"), "slug", "description", "usual_limit", "source", "date"]
        return [
            (None, {"fields": [*about, "hidden", *(["edited_by"] if obj else [])]}),
            ("Example list", {"fields": ["example"], "classes": ["collapse"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug", "edited_by"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_site_admin(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_site_admin(request) and not (obj and obj.built_in)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would list thousands of rows. Saved lists protect their game."""
        (game,) = objs
        collector = NestedObjects(using=game._state.db)
        collector.collect(list(game.releases.all()))
        names = [str(row._meta.verbose_name) for row in collector.protected]
        protected = [counted(names.count(name), name) for name in sorted(set(names))]
        counts = {"factions": game.factions.count() - 1, "releases": game.releases.count()}
        return [str(game)], counts, set(), protected

    @admin.display(description="Editors")
    def edited_by(self, game: Game) -> str:
        names = game.editors.filter(is_active=True).values_list("username", flat=True)
        return listing(["The site's admins", *names], most=30)
