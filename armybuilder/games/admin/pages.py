"""What the admin pages of a draft have in common."""

from collections.abc import Iterable
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from armybuilder.games.admin.fields import JsonField, TextField
from armybuilder.games.admin.scope import Scope
from armybuilder.games.models import Faction, Game
from armybuilder.games.publishing import publish
from rules.errors import InputError

_PARAGRAPHS = ("text", "description", "example")
_JSON_HELP = {
    "limits": 'Every limit, as in [{"id": "cap", "type": "max", "value": 1, "scope": "force"}].',
    "modifiers": 'Changes on a condition, as in [{"type": "set", "field": "hidden", '
    '"value": "true", "conditions": [...]}].',
    "info": "Stat lines and rule texts.",
    "details": "All that has no field of its own.",
}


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


def row_key(text: str | None) -> int:
    """The primary key that a URL gives, or else one that no row has."""
    return int(text) if text and text.isdecimal() and len(text) < 18 else 0


def publish_and_tell(request: HttpRequest, game: Game) -> None:
    before = game.current_release_id
    try:
        release = publish(game)
    except InputError as error:
        messages.error(request, f"{game.name} was not published. {error}")
        return
    if release.pk == before:
        messages.info(request, f"Nothing to publish: the draft is the same as {release}.")
    else:
        messages.success(request, f"Published {release}. New lists use it from now on.")


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[Any, str]]:
        self._path = model_admin.game_path
        return list(Game.objects.values_list("pk", "name"))

    def choices(self, changelist: Any) -> Any:
        """Choosing a game lets go of the faction."""
        for key, name in [(None, "All"), *self.lookup_choices]:
            yield {
                "selected": self.value() == (key and str(key)),
                "query_string": changelist.get_query_string({"game": key}, ["faction"]),
                "display": name,
            }

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(**{self._path: row_key(self.value())}) if self.value() else queryset


class FactionFilter(admin.SimpleListFilter):
    """Appears once a game is chosen."""

    title = parameter_name = "faction"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[Any, str]]:
        return [
            (row.pk, str(row)) for row in _factions().filter(game=row_key(request.GET.get("game")))
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(faction=row_key(self.value())) if self.value() else queryset


def _factions() -> models.QuerySet[Faction]:
    return Faction.objects.only("name", "is_system", "game").order_by("-is_system", "name")


class PlainFields(admin.options.BaseModelAdmin[Any]):
    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.JSONField):
            help_text = _JSON_HELP.get(db_field.name, "")
            field = db_field.formfield(form_class=JsonField, help_text=help_text)
            assert field
            field.show_hidden_initial = False
            return field
        if isinstance(db_field, models.TextField):
            long = db_field.name in _PARAGRAPHS
            widget = forms.Textarea(attrs={"rows": 4}) if long else forms.TextInput()
            return db_field.formfield(form_class=TextField, widget=widget)
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class DraftAdmin(PlainFields, admin.ModelAdmin[Any]):
    """A page with its game's publishing state at the top, and "Save and publish" at the foot."""

    show_facets = admin.ShowFacets.NEVER
    search_fields = ["name"]

    def game_of(self, obj: Any) -> Game:
        game: Game = obj.game
        return game

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if obj := kwargs.get("obj"):
            context["game"] = self.game_of(obj)
        return super().render_change_form(request, context, *args, **kwargs)

    def _publish_if_asked(self, request: HttpRequest, obj: Any) -> None:
        if "_publish" in request.POST:
            if not request.user.has_perm("games.change_game"):
                raise PermissionDenied
            publish_and_tell(request, self.game_of(obj))

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        self._publish_if_asked(request, obj)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Any) -> Any:
        self._publish_if_asked(request, obj)
        return super().response_change(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        """One by one, so that each marks its faction as edited."""
        for row in queryset:
            row.delete()


class RowAdmin(DraftAdmin):
    """A row's choices depend on its owner, so adding one first asks for that."""

    # The field that names the owner, "faction" or "game", and the way from a row to its game.
    owner: ClassVar[str] = "faction"
    game_path: ClassVar[str] = "faction__game"
    list_filter: ClassVar[Any] = [GameFilter, FactionFilter]

    def game_of(self, obj: Any) -> Game:
        game: Game = obj.game if self.game_path == "game" else obj.faction.game
        return game

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).select_related(self.game_path)
        if self.owner == "faction":
            rows = rows.select_related("faction").defer("faction__shared_info", "faction__details")
        return rows.defer(f"{self.game_path}__snapshot")

    def scope(self, request: HttpRequest, obj: Any) -> Scope:
        if not hasattr(request, "draft_scope"):
            if obj and obj.pk:
                scope = Scope(self.game_of(obj), getattr(obj, "faction", None))
            else:
                owner = self._chooser(request.GET).fields[self.owner].clean(request.GET[self.owner])
                scope = Scope(owner) if self.owner == "game" else Scope(owner.game, owner)
            request.draft_scope = scope  # type: ignore[attr-defined]
        found: Scope = request.draft_scope  # type: ignore[attr-defined]
        return found

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (form,), {"scope": self.scope(request, obj)})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change:
            setattr(obj, self.owner, getattr(form.scope, self.owner))
        if not change or form.has_changed():
            obj.save()

    def first_questions(self) -> dict[str, forms.Field]:
        """What must be known before the form for a new row can be shown."""
        if self.owner == "game":
            return {"game": forms.ModelChoiceField(Game.objects.all())}
        field = forms.ModelChoiceField(Faction.objects.all())
        field.widget.choices = lambda: [
            ("", "Choose one"),
            *(
                (game.name, [(row.pk, str(row)) for row in _factions().filter(game=game)])
                for game in Game.objects.only("name")
            ),
        ]
        return {"faction": field}

    def _chooser(self, data: QueryDict | None, initial: Any = None) -> forms.Form:
        form = forms.Form(data, initial=initial)
        form.fields = self.first_questions()
        return form

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        chooser = self._chooser(request.GET)
        if chooser.is_valid():
            answers = urlencode({name: request.GET[name] for name in chooser.fields})
            owner = chooser.cleaned_data[self.owner]
            title = f"Add {self.opts.verbose_name} to {owner}"
            context = {"title": title, "game": self.scope(request, None).game}
            return super().add_view(request, f"?{answers}", context)
        filters = QueryDict(request.GET.get("_changelist_filters", ""))
        if self._chooser(filters).is_valid():
            answers = urlencode({name: filters[name] for name in chooser.fields})
            return redirect(f"{request.path}?{answers}&{self.get_preserved_filters(request)}")
        if self.owner not in request.GET:
            chooser = self._chooser(None, filters.dict())
        context = {"title": f"Add {self.opts.verbose_name}", "opts": self.opts, "form": chooser}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/games/choose_owner.html", context)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        return redirect(request.get_full_path()) if "_addanother" in request.POST else response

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


class RowInline(PlainFields, admin.TabularInline[Any, Any]):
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
