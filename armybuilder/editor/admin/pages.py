"""What the admin pages of a game's rows have in common."""

from collections.abc import Iterable
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from armybuilder.editor.admin.conflicts import GuardedFormSet, lock_games
from armybuilder.editor.admin.draft_admin import DraftAdmin, EditorsOnly
from armybuilder.editor.admin.duplicating import duplicate
from armybuilder.editor.admin.filters import (
    FactionFilter,
    GameFilter,
    HiddenFilter,
    factions_of,
    row_key,
)
from armybuilder.editor.admin.logic import logic_panel
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.editors import editable_games
from armybuilder.games.models import Faction, Game, LimitedRow
from rules.words import counted

__all__ = ["GameFilter", "RowAdmin", "RowInline", "advanced", "joined", "link_to", "list_url"]


def advanced(*fields: str) -> tuple[str, Any]:
    description = (
        "These are JSON, and are checked when you save. The fields above are applied last."
    )
    return ("Advanced", {"fields": fields, "classes": ["collapse"], "description": description})


def link_to(model: str, pk: Any, text: str) -> SafeString:
    return format_html(
        '<a href="{}">{}</a>', reverse(f"admin:games_{model}_change", args=[pk]), text
    )


def list_url(model: str, **filters: Any) -> str:
    return f"{reverse(f'admin:games_{model}_changelist')}?{urlencode(filters)}"


class RowAdmin(DraftAdmin):
    """A row's choices depend on its owner, so adding one first asks for that."""

    # The field that names the owner, "faction" or "game", and the way from a row to its game.
    owner: ClassVar[str] = "faction"
    game_path: ClassVar[str] = "faction__game"
    list_filter: ClassVar[Any] = [GameFilter, FactionFilter, HiddenFilter]
    actions: Any = ["duplicate_selected"]

    def game_of(self, obj: Any) -> Game:
        game: Game = obj.game if self.game_path == "game" else obj.faction.game
        return game

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).select_related(self.game_path)
        if self.owner == "faction":
            rows = rows.select_related("faction").defer("faction__shared_info", "faction__details")
        return rows.defer(f"{self.game_path}__snapshot")

    def scope_of(self, obj: Any) -> Scope:
        faction = obj if isinstance(obj, Faction) else getattr(obj, "faction", None)
        return Scope(self.game_of(obj), faction)

    def scope(self, request: HttpRequest, obj: Any) -> Scope:
        if not hasattr(request, "draft_scope"):
            if obj and obj.pk:
                scope = self.scope_of(obj)
            else:
                field = self._chooser(request, None).fields[self.owner]
                owner = field.clean(request.GET[self.owner])
                scope = Scope(owner) if self.owner == "game" else Scope(owner.game, owner)
            vars(request)["draft_scope"] = scope
        found: Scope = vars(request)["draft_scope"]
        return found

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """A table of one game's rows needs no column for the game."""
        changelist = super().get_changelist_instance(request)
        if request.GET.get("game"):
            changelist.list_display = [c for c in changelist.list_display if c != "game_name"]
        return changelist

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (form,), {"scope": self.scope(request, obj)})

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if isinstance(obj := kwargs.get("obj"), LimitedRow):
            context["logic"] = logic_panel(obj, self.scope(request, obj))
        return super().render_change_form(request, context, *args, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change:
            lock_games(form.scope.game.pk)
            setattr(obj, self.owner, getattr(form.scope, self.owner))
        super().save_model(request, obj, form, change)

    def first_questions(self) -> dict[str, forms.Field]:
        """What must be known before the form for a new row can be shown."""
        owners: Any = Game if self.owner == "game" else Faction
        return {self.owner: forms.ModelChoiceField(owners.objects.none(), empty_label="Choose one")}

    def _chooser(
        self, request: HttpRequest, data: QueryDict | None, initial: Any = None
    ) -> forms.Form:
        form = forms.Form(data, initial=initial)
        form.fields = self.first_questions()
        field: Any = form.fields[self.owner]
        games = editable_games(request).defer("snapshot")
        if self.owner == "game":
            field.queryset = games
            return form
        field.queryset = Faction.objects.filter(game__in=games)
        if chosen := [game for game in games if str(game.pk) == (initial or {}).get("game")]:
            games = games.filter(pk=chosen[0].pk)
        field.widget.choices = lambda: [
            ("", "Choose one"),
            *((game.name, [(row.pk, str(row)) for row in factions_of(game)]) for game in games),
        ]
        return form

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        chooser = self._chooser(request, request.GET)
        if chooser.is_valid():
            answers = urlencode({name: request.GET[name] for name in chooser.fields})
            owner = chooser.cleaned_data[self.owner]
            title = f"Add {self.opts.verbose_name} to {owner}"
            context = {"title": title, "game": self.scope(request, None).game}
            return super().add_view(request, f"?{answers}", context)
        filters = QueryDict(request.GET.get("_changelist_filters", ""))
        if self._chooser(request, filters).is_valid():
            answers = urlencode({name: filters[name] for name in chooser.fields})
            return redirect(f"{request.path}?{answers}&{self.get_preserved_filters(request)}")
        if not chooser.fields.keys() <= request.GET.keys():
            filters = request.GET if self.owner in request.GET else filters
            chooser = self._chooser(request, None, filters.dict())
        context = {"title": f"Add {self.opts.verbose_name}", "opts": self.opts, "form": chooser}
        context |= self.admin_site.each_context(request)
        context["game"] = editable_games(request).filter(pk=row_key(filters.get("game"))).first()
        return TemplateResponse(request, "editor/choose_owner.html", context)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        return redirect(request.get_full_path()) if "_addanother" in request.POST else response

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.duplicate_view))
        name = f"games_{self.opts.model_name}_duplicate"
        own = [path("<int:pk>/duplicate/", view, name=name)] if self.actions else []
        return [*own, *super().get_urls()]

    def _duplicate(self, request: HttpRequest, row: Any) -> Any:
        copy = duplicate(row, self.scope_of(row))
        self.log(request, self.game_of(row), copy, f"Added as a copy of {row}")
        return copy

    @transaction.atomic
    def duplicate_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = self.get_object(request, str(pk))
        if row is None:
            return self._get_obj_does_not_exist_redirect(request)
        copy = self._duplicate(request, row)
        messages.success(request, f"This is a copy of “{row}”. Give it a name of its own.")
        return redirect(f"admin:games_{self.opts.model_name}_change", copy.pk)

    @admin.action(description="Duplicate selected %(verbose_name_plural)s")
    def duplicate_selected(self, request: HttpRequest, queryset: Any) -> None:
        copies = [self._duplicate(request, row) for row in queryset]
        messages.success(
            request, f"Duplicated {counted(len(copies), str(self.opts.verbose_name))}."
        )

    @admin.display(description="Belongs to")
    def place(self, obj: Any) -> str:
        game = self.game_of(obj)
        faction = getattr(obj, "faction", None)
        parts = [link_to("game", game.pk, game.name)]
        if faction:
            parts.append(link_to("faction", faction.pk, str(faction)))
        return joined(parts, " › ")

    @admin.display(description="Game")
    def game_name(self, obj: Any) -> str:
        return self.game_of(obj).name


def joined(parts: Iterable[str], separator: str) -> SafeString:
    return format_html_join(separator, "{}", ((part,) for part in parts))


class RowInline(EditorsOnly, admin.TabularInline[Any, Any]):
    template = "editor/rows.html"
    formset: Any = GuardedFormSet
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form = type(
            formset.form.__name__, (formset.form,), {"scope": self.scope(request, obj)}
        )
        return formset

    def scope(self, request: HttpRequest, obj: Any) -> Scope:
        page = self.admin_site.get_model_admin(self.parent_model)
        assert isinstance(page, RowAdmin)
        return page.scope(request, obj)
