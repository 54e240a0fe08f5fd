"""What every page of a draft has: who may open it, a history, and care for other editors."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.paginator import Paginator
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from armybuilder.common.number_fields import WholeNumberField
from armybuilder.editor.admin.conflicts import lock_games
from armybuilder.editor.admin.families import about, edits_since, full_name, last_edit
from armybuilder.editor.admin.fields import JsonField, QuickInput, TextField
from armybuilder.editor.admin.filters import chosen_game, row_key
from armybuilder.editor.admin.summaries import summary
from armybuilder.editor.history import log_change
from armybuilder.games.editors import editable_games, is_site_admin
from armybuilder.games.models import DraftEdit, Game, Slot

_PARAGRAPHS = ("text", "description", "example")
_JSON_HELP = {
    "limits": 'Every limit, as in [{"id": "cap", "type": "max", "value": 1, "scope": "force"}].',
    "modifiers": 'Changes on a condition, as in [{"type": "set", "field": "hidden", '
    '"value": "true", "conditions": [...]}].',
    "info": "Stat lines and rule texts.",
    "details": "All that has no field of its own.",
}
_EDITS_ON_A_PAGE = 100


class EditorsOnly(admin.options.BaseModelAdmin[Any]):
    """Any editor may use the page. Its queryset holds only the rows of their games."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        if not hasattr(request, "is_editor"):
            vars(request)["is_editor"] = is_site_admin(request) or editable_games(request).exists()
        return bool(vars(request)["is_editor"])

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.JSONField):
            help_text = _JSON_HELP.get(db_field.name, "")
            field = db_field.formfield(form_class=JsonField, help_text=help_text)
            assert field
            field.show_hidden_initial = False
            return field
        if isinstance(db_field, models.TextField):
            long = db_field.name in _PARAGRAPHS
            widget = forms.Textarea(attrs={"rows": 4}) if long else QuickInput()
            return db_field.formfield(form_class=TextField, widget=widget)
        if isinstance(db_field, models.IntegerField):
            return db_field.formfield(form_class=WholeNumberField)
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class DraftAdmin(EditorsOnly, admin.ModelAdmin[Any]):
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    search_fields = ["name"]
    # The way from a row to its game.
    game_path: ClassVar[str] = "pk"

    def game_of(self, obj: Any) -> Game:
        raise NotImplementedError

    def place(self, obj: Any) -> str:
        """Links to what the row is part of."""
        return ""

    def get_queryset(self, request: HttpRequest) -> Any:
        games = editable_games(request).values("pk")
        return super().get_queryset(request).filter(**{f"{self.game_path}__in": games})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        obj = super().get_object(request, str(row_key(object_id)))
        if obj and request.method == "POST":
            with transaction.atomic():
                lock_games(self.game_of(obj).pk)
                obj = super().get_object(request, object_id)
        if obj:
            vars(request)["draft_row"] = obj
        return obj

    def _get_obj_does_not_exist_redirect(self, request: HttpRequest, *args: Any) -> HttpResponse:
        unsaved = " Nothing was saved." if request.method == "POST" else ""
        messages.error(
            request,
            f"That {self.opts.verbose_name} has been deleted, or is in a game that you do not "
            f"edit.{unsaved}",
        )
        return redirect("admin:index")

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """With no table to go back to, a page leads to the table of its game and faction."""
        kept = super().get_preserved_filters(request)
        row = vars(request).get("draft_row")
        if kept or not row or isinstance(row, Game):
            return kept
        filters = {"game": self.game_of(row).pk}
        if faction := getattr(row, "faction_id", None):
            filters["faction"] = faction
        return urlencode({"_changelist_filters": urlencode(filters)})

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if obj := kwargs.get("obj"):
            context |= {"game": self.game_of(obj), "title": str(obj), "subtitle": None}
            row = context["row"] = vars(request)["draft_row"]
            context["place"] = self.place(row)
            context["can_duplicate"] = bool(self.actions)
        context["since"] = last_edit()
        return super().render_change_form(request, context, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"game": chosen_game(request), "since": last_edit()}
        title = {"title": str(self.opts.verbose_name_plural).capitalize()}
        if request.method != "POST":
            return super().changelist_view(request, context | title)
        with transaction.atomic():
            lock_games(*self.ticked(request).values_list(self.game_path, flat=True))
            if "post" in request.POST and self._edited_meanwhile(request, self.ticked(request)):
                return redirect(request.get_full_path())
            response = super().changelist_view(request, context | title)
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data |= context
        return response

    def ticked(self, request: HttpRequest) -> Any:
        keys = map(row_key, request.POST.getlist(admin.helpers.ACTION_CHECKBOX_NAME))
        return self.get_queryset(request).filter(pk__in=list(keys))

    # Saving

    def log(self, request: HttpRequest, game: Game, row: Any, text: str) -> None:
        log_change(request, game, full_name(row), text, row)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change or form.has_changed():
            obj.save()
            self.log(request, self.game_of(obj), obj, summary(form) if change else "Added")
            self._save_other_rows(request, self.game_of(obj), form)
        vars(request).setdefault("draft_row", obj)

    def _save_other_rows(self, request: HttpRequest, game: Game, form: Any) -> None:
        for row in getattr(form, "other_rows", ()):
            row.save()
            self.log(request, game, row, f"Limits: changed with those of {form.instance}")

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        """Deletes last, since a row that was edited may be inside one that is deleted."""
        game = self.game_of(form.instance)
        formset.save(commit=False)
        for each in formset.saved_forms:
            text = summary(each) if each.instance.pk else "Added"
            each.instance.save()
            self.log(request, game, each.instance, text)
            self._save_other_rows(request, game, each)
        for row in reversed(formset.deleted_objects):
            self._delete(request, game, row)

    # Deleting

    def _edited_meanwhile(self, request: HttpRequest, rows: Any) -> bool:
        """Says so if another editor has changed a row since the question was put."""
        since = row_key(request.POST.get("since"))
        for row in rows if "since" in request.POST else ():
            if edit := edits_since(since, self.game_of(row), row).first():
                messages.warning(
                    request,
                    f"Nothing was deleted, because {edit.editor} made a change meanwhile "
                    f"({edit}). Delete “{row}” again if you still want to.",
                )
                return True
        return False

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        with transaction.atomic():
            obj = self.get_object(request, unquote(object_id))
            if obj and self._edited_meanwhile(request, [obj]):
                return redirect(request.get_full_path())
            context = {"since": last_edit(), "game": obj and self.game_of(obj)}
            return super().delete_view(request, object_id, context)

    def _delete(self, request: HttpRequest, game: Game, row: Any) -> None:
        if not isinstance(row, Game):
            owner = row.detachment if isinstance(row, Slot) else getattr(row, "parent", None)
            log_change(request, game, full_name(row), "Deleted", owner or row)
        row.delete()

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._delete(request, self.game_of(obj), obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        """One by one, so that each marks its faction as edited."""
        for key in list(queryset.values_list("pk", flat=True)):
            if row := self.get_queryset(request).filter(pk=key).first():
                self.delete_model(request, row)

    # History

    def edits_of(self, request: HttpRequest, obj: Any) -> models.QuerySet[DraftEdit]:
        return DraftEdit.objects.filter(about(obj), game=self.game_of(obj))

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        obj = self.get_object(request, unquote(object_id))
        if obj is None:
            return self._get_obj_does_not_exist_redirect(request)
        edits = self.edits_of(request, obj)
        if words := request.GET.get("q", "").replace("\0", "").strip():
            columns = ("editor", "subject", "summary")
            found = (models.Q(**{f"{column}__icontains": words}) for column in columns)
            edits = edits.filter(models.Q(*found, _connector=models.Q.OR))
        context = self.admin_site.each_context(request) | {
            "title": f"History of {obj}",
            "game": self.game_of(obj),
            "opts": self.opts,
            "row": obj,
            "words": words,
            "edits": Paginator(edits, _EDITS_ON_A_PAGE).get_page(request.GET.get("page")),
        }
        return TemplateResponse(request, "editor/history.html", context)
