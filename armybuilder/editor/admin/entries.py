"""Units and options."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import format_html
from msgspec.structs import replace

from armybuilder.editor.admin.bounds.forms import ArmyCountForm
from armybuilder.editor.admin.choice_forms import CostsForm, StatsForm, TraitsForm
from armybuilder.editor.admin.families import about
from armybuilder.editor.admin.fields import NumberField, choices
from armybuilder.editor.admin.filters import (
    FactionFilter,
    GameFilter,
    HiddenFilter,
    SlotFilter,
    slot_in,
)
from armybuilder.editor.admin.option_tree import EntryForm, OptionInline, entry_link
from armybuilder.editor.admin.pages import advanced, joined
from armybuilder.editor.admin.price_column import PricedAdmin
from armybuilder.editor.admin.rule_texts import RuleTextsForm, rule_texts
from armybuilder.games.models import DraftEdit, Entry, Option, Unit
from rules.catalogue import data


class UnitForm(EntryForm, ArmyCountForm, CostsForm, TraitsForm, RuleTextsForm, StatsForm):
    slot = forms.ChoiceField(required=False)
    fewest = NumberField(least=0, label="Min copies")
    most = NumberField(least=0, label="Max copies")
    first_kind = "unit"

    def load(self, record: data.Entry) -> None:
        super().load(record)
        slot = next((link.target for link in record.traits if link.primary), "")
        slots = self.scope.slots | {k: v for k, v in self.scope.traits.items() if k == slot}
        none = "As in the shared entry" if record.target else "None"
        self.offer("slot", [("", none), *choices(slots, [slot])], slot)

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if not self.errors and self.changed("slot"):
            slot = self.cleaned_data["slot"]
            links = [data.TraitLink(target=slot, primary=True)] if slot else []
            links += [link for link in record.traits if not link.primary and link.target != slot]
            record = replace(record, traits=tuple(links))
        return record


class OptionForm(EntryForm, CostsForm, TraitsForm, RuleTextsForm, StatsForm):
    default = forms.ChoiceField(
        required=False, help_text="The option that a new unit gets, to meet this group's minimum."
    )

    def load(self, record: data.Entry) -> None:
        super().load(record)
        members = Entry.objects.filter(parent=self.instance.pk) if self.instance.pk else []
        names = {row.data_id: str(row) for row in members}
        self.offer("default", [("", "None"), *choices(names, [record.default])], record.default)

    def store(self, record: Any) -> Any:
        record = super().store(record)
        return (
            replace(record, default=self.cleaned_data["default"])
            if self.changed("default")
            else record
        )


class EntryAdmin(PricedAdmin):
    inlines = [OptionInline]
    readonly_fields = ["links_to"]
    ordering = ["name", "pk"]
    # The fields that follow the name and the price.
    particulars: list[Any]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        scope = self.scope(request, obj)
        head: list[Any] = ["links_to"] if obj and obj.target else []
        head += [("name", "sort", "points"), *self.particulars]
        head += ["default"] if obj and obj.kind == "group" and self.model is Option else []
        has_stats = obj and StatsForm.profiles(scope, obj.record())
        costs = ("Other costs", {"fields": ["other_costs"], "classes": ["collapse"]})
        return [
            (None, {"fields": head}),
            ("Stat lines", {"fields": ["stats", "new_stats"] if has_stats else ["new_stats"]}),
            ("Traits", {"fields": ["trait_ids", "trait_values"]}),
            rule_texts(),
            *([costs] if scope.cost_types[1:] else []),
            ("Marks", {"fields": ["hidden", "unverified"]}),
            advanced("limits", "modifiers", "info", "details"),
        ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """A link is found by the name that players see, which is that of its target."""
        for word in search_term.split()[:20]:
            targets = Entry.objects.filter(shared=True, name__icontains=word).values("data_id")
            queryset = queryset.filter(Q(name__icontains=word) | Q(target__in=targets))
        return queryset, False

    def edits_of(self, request: HttpRequest, obj: Any) -> QuerySet[DraftEdit]:
        rows = filter(None, (obj, self.scope_of(obj).entry(obj.target)))
        return DraftEdit.objects.filter(about(*rows), game=self.game_of(obj))

    @admin.display(description="Name", ordering="name")
    def title(self, row: Any) -> str:
        target = row.scope.entry(row.target)
        hidden = row.hidden or (target and target.hidden)
        pattern = '{} <span class="tag">hidden</span>' if hidden else "{}"
        return format_html(pattern, target or row)

    @admin.display(description="Belongs to")
    def place(self, obj: Entry) -> str:
        parents = []
        parent: Any = obj.parent
        while parent:
            parents.append(entry_link(parent))
            parent = parent.parent
        return joined([super().place(obj), *reversed(parents)], " › ")

    @admin.display(description="Links to")
    def links_to(self, obj: Entry) -> str:
        target = self.scope_of(obj).entry(obj.target)
        if target is None:
            return f"{obj.target}, which does not exist"
        is_unit = self.model is Unit
        return format_html(
            "{}, which has its name, stat line and options. A price here replaces the one there, "
            "and all else adds to it.",
            entry_link(obj if is_unit else target, str(target)),
        )


@admin.register(Unit)
class UnitAdmin(EntryAdmin):
    """A unit that is a link opens as the entry that it leads to. The link has a page beside it."""

    form = UnitForm
    list_display = ["title", "price", "slot", "faction", "game_name"]
    list_filter = [GameFilter, FactionFilter, SlotFilter, HiddenFilter]
    particulars = [("slot", "fewest", "most", "counted_per")]

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.changeform_view)
        return [path("<str:object_id>/link/", view, name="games_unit_link"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        vars(request)["follows_link"] = True
        return super().change_view(request, object_id, form_url, extra_context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        unit = super().get_object(request, object_id, from_field)
        target = unit and "follows_link" in vars(request) and self.scope_of(unit).entry(unit.target)
        if not target:
            return unit
        return Unit._base_manager.get(pk=target.pk)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        link = vars(request).get("draft_row")
        form.link = link if obj and link and obj.pk != link.pk else None
        return form

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        entry, link = kwargs.get("obj"), vars(request).get("draft_row")
        if entry and link and entry.pk != link.pk:
            scope = self.scope_of(link)
            links = Entry.objects.filter(target=entry.data_id, faction__game=scope.game)
            context["link"] = {
                "others": links.exclude(pk=link.pk).count(),
                "points": link.costs.get(scope.points_id),
                "slot": scope.traits.get(slot_in(link.traits)) if slot_in(link.traits) else "",
            }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="Slot")
    def slot(self, row: Any) -> str:
        target = row.scope.entry(row.target)
        slot = slot_in(row.traits) or (slot_in(target.traits) if target else "")
        return str(row.scope.traits.get(slot, slot))


@admin.register(Option)
class OptionAdmin(EntryAdmin):
    form = OptionForm
    list_display = ["title", "price", "option_of", "faction", "game_name"]
    particulars = [("fewest", "most")]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("parent")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """Links without a name would crowd the list. Their parents' pages lead to them."""
        return super().get_search_results(request, queryset.exclude(name=""), search_term)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # One that is added here has no parent, so units reach it through links.
        obj.shared = obj.parent_id is None
        super().save_model(request, obj, form, change)

    @admin.display(description="Option of")
    def option_of(self, row: Entry) -> str:
        return str(row.parent or "(shared)")
