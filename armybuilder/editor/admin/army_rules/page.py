"""The table of a game's rules, and the page of one."""

from functools import cache
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from armybuilder.editor.admin.army_rules.form import form_for
from armybuilder.editor.admin.army_rules.kinds import COMMON, KINDS
from armybuilder.editor.admin.army_rules.widgets import KindChooser
from armybuilder.editor.admin.pages import GameFilter, RowAdmin
from armybuilder.games.models import ArmyRule, Entry
from rules.catalogue.rule_sentences import rule_sentence


@admin.register(ArmyRule)
class ArmyRuleAdmin(RowAdmin):
    owner = game_path = "game"
    list_display = ["name", "summary", "game_name"]
    list_filter = [GameFilter]
    ordering = ["game", "position"]
    readonly_fields = ["summary"]

    def first_questions(self) -> dict[str, forms.Field]:
        kind = forms.ChoiceField(
            label="Kind of rule",
            choices=[(key, kind.title) for key, kind in KINDS.items()],
            widget=KindChooser,
        )
        return super().first_questions() | {"kind": kind}

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = form_for(obj.kind if obj else request.GET["kind"])
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        key = obj.kind if obj else request.GET["kind"]
        kind = KINDS[key]
        head = ["summary", "name", "text"] if obj else ["name", "text"]
        groups = {title: [*fields] for title, fields in kind.groups.items()}
        common = [name for name in COMMON if name in form_for(key).declared_fields]
        last = "Where it holds, and how sure it is" if "factions" in common else "How sure it is"
        groups[last] = [*common, "unverified"]
        return [
            (kind.title, {"fields": head, "description": kind.purpose}),
            *((title, {"fields": names, "classes": ["rule"]}) for title, names in groups.items()),
        ]

    @admin.display(description="What it does", ordering="kind")
    def summary(self, rule: ArmyRule) -> str:
        game = rule.game

        @cache
        def name_of(key: str) -> str:
            for rows in (
                game.traits.filter(data_id=key),
                game.factions.filter(key=key),
                Entry.objects.filter(faction__game=game, data_id=key),
            ):
                if name := rows.values_list("name", flat=True).first():
                    return str(name)
            return ""

        return rule_sentence(rule.record(), name_of)
