from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from msgspec.structs import replace

from armybuilder.editor.admin.fields import choices
from armybuilder.editor.admin.filters import GameFilter
from armybuilder.editor.admin.logic.widgets import QuickPicker
from armybuilder.editor.admin.pages import RowAdmin, advanced, list_url
from armybuilder.editor.admin.rule_texts import RuleTextsForm, rule_texts
from armybuilder.games.models import Detachment, Faction, Option, Trait, Unit
from rules.catalogue import data
from rules.words import counted

_PARTS: tuple[Any, ...] = (Unit, Option, Detachment, Trait)


def _picker(label: str, noun: str, note: str) -> forms.Field:
    widget = QuickPicker(noun, is_stacked=False)
    return forms.MultipleChoiceField(label=label, required=False, widget=widget, help_text=note)


class FactionForm(RuleTextsForm):
    offers = _picker("Offers the units of", "factions", "Its players can take their units too.")
    draws_on = _picker(
        "Draws on", "factions", "Its units can use their traits and shared options, and no more."
    )
    detachment_traits = _picker(
        "Detachment traits", "traits", "Each of its detachments may take one of these."
    )

    def load(self, record: data.Faction) -> None:
        super().load(record)
        others = self.scope.game.factions.filter(is_system=False).exclude(pk=self.instance.pk)
        self._names = dict(others.order_by("name").values_list("data_id", "name"))
        for name, units in (("offers", True), ("draws_on", False)):
            current = [link.target for link in record.links if link.units == units]
            self.offer(name, choices(self._names, current), current)
        traits = list(record.detachment_traits)
        self.offer("detachment_traits", choices(self.scope.traits, traits), traits)

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if getattr(self.instance, "is_system", False):
            return record
        if self.changed("detachment_traits"):
            chosen = self.cleaned_data["detachment_traits"]
            kept = [trait for trait in record.detachment_traits if trait in chosen]
            record = replace(record, detachment_traits=tuple(dict.fromkeys(kept + chosen)))
        if self.changed("offers", "draws_on"):
            offers = self.cleaned_data["offers"]
            wanted = offers + self.cleaned_data["draws_on"]
            links = {link.target: link for link in record.links if link.target in wanted}
            for target in wanted:
                new = data.FactionLink(target=target, name=self._names.get(target, ""))
                links[target] = replace(links.get(target, new), units=target in offers)
            record = replace(record, links=tuple(links.values()))
        return record


@admin.register(Faction)
class FactionAdmin(RowAdmin):
    form = FactionForm
    owner = game_path = "game"
    list_display = ["title", "game_name", "library", "revision"]
    list_filter = [GameFilter]
    ordering = ["game", "-is_system", "name"]
    readonly_fields = ["contents"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("shared_info", "details")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        head = ["contents"] if obj else []
        rest = [rule_texts(), advanced("cost_types", "shared_info", "details")]
        if obj and obj.is_system:
            return [(None, {"fields": [*head, "unverified"]}), *rest]
        return [
            (None, {"fields": [*head, "name", "library", "unverified"]}),
            ("Other factions", {"fields": ["offers", "draws_on"]}),
            ("Detachment traits", {"fields": ["detachment_traits"]}),
            *rest,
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

    @admin.display(description="Contents")
    def contents(self, faction: Faction) -> str:
        links = (
            (
                list_url(model._meta.model_name, game=faction.game_id, faction=faction.pk),
                counted(model.objects.filter(faction=faction).count(), model._meta.verbose_name),
            )
            for model in _PARTS
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', links)
