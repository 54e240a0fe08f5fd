"""Detachments and their slots."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from msgspec.structs import replace

from armybuilder.editor.admin.bounds.forms import CountForm
from armybuilder.editor.admin.bounds.places import ARMY_SCOPES
from armybuilder.editor.admin.choice_forms import CostsForm, TraitsForm
from armybuilder.editor.admin.fields import LinesField, NumberField, choices
from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.pages import RowInline, advanced
from armybuilder.editor.admin.price_column import PricedAdmin
from armybuilder.editor.admin.rule_texts import RuleTextsForm, rule_texts
from armybuilder.games.models import Detachment, Slot
from rules.catalogue import data
from rules.catalogue.logic import Limit

_SHARES = ("least_share", "most_share")
_OF_LIMIT = "limit::"


class SlotForm(CountForm):
    trait = forms.ChoiceField(label="Slot")
    least_share = NumberField(least=0, most=100, label="Min %")
    most_share = NumberField(least=0, most=100, label="Max %")
    share_of = forms.ChoiceField(
        label="% of", choices=[("limit", "the agreed limit"), ("total", "the points spent")]
    )
    counted_in = ("parent", "force")

    def _is_share(self, limit: Limit, end: str) -> bool:
        return limit.percent and limit.field.removeprefix(_OF_LIMIT) == self.scope.points_id

    def load(self, record: data.TraitLink) -> None:
        super().load(record)
        options = [("", "Choose a trait"), *choices(self.scope.traits, [record.target])]
        if self.instance.pk:
            # A game can have hundreds of traits, and a detachment dozens of slots.
            options = [option for option in options if option[0] == record.target]
            self.fields["trait"].required = False
        self.offer("trait", options, record.target)
        shares = self.load_bounds(_SHARES, self._is_share)
        of_limit = all(share.field.startswith(_OF_LIMIT) for share in shares[:1])
        self.initial["share_of"] = "limit" if of_limit else "total"

    def links(self) -> str:
        count = len(self.before.limits) + len(self.before.modifiers)
        url = Owner(self.instance, self.scope).url
        return format_html('<a href="{}">Limits and modifiers ({})</a>', url, count)

    def store(self, record: Any) -> Any:
        if not self.instance.pk:
            trait = self.cleaned_data["trait"]
            record = replace(record, target=trait, name=self.scope.traits[trait])
        return super().store(record)

    def store_limits(self) -> None:
        super().store_limits()
        field = self.scope.points_id
        field = _OF_LIMIT + field if self.cleaned_data["share_of"] == "limit" else field
        blank = {"scope": "roster", "percent": True, "deep": True, "child_forces": True}
        self.store_bounds(
            _SHARES, self._is_share, blank, lambda share: replace(share, field=field), "share_of"
        )


class SlotInline(RowInline):
    model = Slot
    form = SlotForm
    fields = ["trait", "fewest", "most", *_SHARES, "share_of"]
    verbose_name_plural = "Slots"
    description = "A slot is a trait, so add the trait first. Each unit then names its slot."


class DetachmentForm(CountForm, CostsForm, TraitsForm, RuleTextsForm):
    squads = LinesField(
        required=False, help_text="What its price includes, one to a line: 6 × Tactical squad."
    )
    fewest = NumberField(least=0, label="Min in an army")
    most = NumberField(least=0, label="Max in an army")
    counted_in = (*ARMY_SCOPES, "parent")
    instance: Detachment

    def counts(self, limit: Limit, end: str) -> bool:
        counted = limit.field in ("selections", "forces") and not limit.percent
        # On a trait, "parent" is the detachment itself.
        is_own = any(limit in layer.record.limits for layer in self.layers.chain)
        return counted and limit.scope in (self.counted_in if is_own else ARMY_SCOPES)

    def blank(self) -> dict[str, Any]:
        return super().blank() | {"field": "forces"}

    def is_usual(self, limit: Limit) -> bool:
        return limit.scope == "roster" or not self.instance.parent_id

    def load(self, record: data.Detachment) -> None:
        super().load(record)
        self.initial["squads"] = [f"{squad.count} × {squad.name}" for squad in record.squads]

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if not self.changed("squads"):
            return record
        known = {squad.name: squad for squad in record.squads}
        squads = []
        for line in self.cleaned_data["squads"]:
            found = re.fullmatch(r"([1-9]\d{0,2})(?:\s*[×x*])?\s+(.+)", line)
            count, name = (int(found[1]), found[2]) if found else (1, line)
            squads.append(replace(known.get(name, data.Squad(name=name)), count=count))
        return replace(record, squads=tuple(squads))


@admin.register(Detachment)
class DetachmentAdmin(PricedAdmin):
    form = DetachmentForm
    inlines = [SlotInline]
    list_display = ["name", "price", "faction", "game_name"]
    ordering = ["name"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        head: list[Any] = [("name", "points"), ("fewest", "most")]
        head += ["other_costs"] if self.scope(request, obj).cost_types[1:] else []
        return [
            (None, {"fields": [*head, "squads"]}),
            ("Traits", {"fields": ["trait_ids", "trait_values"]}),
            rule_texts(),
            ("Marks", {"fields": ["hidden", "unverified"]}),
            advanced("limits", "modifiers", "info", "details"),
        ]
