"""Units and options."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html
from msgspec.structs import replace

from armybuilder.games.admin.bounds import CountForm, find_bound
from armybuilder.games.admin.choice_forms import CostsForm, PointsForm, StatsForm, TraitsForm
from armybuilder.games.admin.fields import NumberField, choices
from armybuilder.games.admin.pages import RowAdmin, RowInline, advanced, joined, link_to
from armybuilder.games.admin.scope import Scope
from armybuilder.games.models import Entry, Option, Unit
from rules.catalogue import data
from rules.numbers import parse_number, plain
from rules.words import fold, suggestion

_MEMBERS_SHOWN = 6
_KINDS = {
    "upgrade": "Upgrade or weapon",
    "model": "Model",
    "unit": "Unit of models",
    "mount": "Mount",
    "crew": "Crew",
    "group": "Group of options",
    "link": "Shared option, by name",
}


def _entry_link(row: Entry, text: str = "") -> str:
    page = "option" if row.parent_id or row.shared else "unit"
    return link_to(page, row.pk, text or str(row))


class EntryForm(PointsForm, CountForm):
    sort = forms.ChoiceField(label="Kind")
    first_kind = "upgrade"

    def load(self, record: data.Entry) -> None:
        super().load(record)
        kind = record.kind if self.instance.pk else self.first_kind
        kinds = _KINDS | {kind: _KINDS.get(kind, kind)}
        if record.target:
            kinds = {kind: "Shared"}
            self._show_target(self.scope.entry(record.target))
        self.offer("sort", list(kinds.items()), kind)

    def _show_target(self, target: Entry | None) -> None:
        """Players see the name of what a link leads to, and its price unless the link has one."""
        self.fields["sort"].disabled = True
        if "name" in self.fields:
            self.fields["name"].disabled = True
            self.initial["name"] = str(target or self.instance)
        if target and self.scope.points_id in target.costs:
            self.fields["points"].widget.attrs["placeholder"] = target.costs[self.scope.points_id]

    def store(self, record: Any) -> Any:
        record = replace(super().store(record), kind=self.cleaned_data["sort"])
        if record.kind != "link" or self.before.kind == "link":
            return record
        shared = [pair for pair in self.scope.shared_entries if pair[0] != record.id]
        for target, name in shared:
            if fold(name) == fold(record.name):
                return replace(record, target=target, name=name)
        hint = suggestion(record.name, (name for _, name in shared))
        self.add_error("name", f"No shared option has this name.{hint}")
        return record


class UnitForm(EntryForm, CostsForm, TraitsForm, StatsForm):
    slot = forms.ChoiceField(required=False, help_text="Detachments say which slots they have.")
    fewest = NumberField(least=0, label="Min copies")
    most = NumberField(least=0, label="Max copies")
    counted_per = forms.ChoiceField(
        label="Counted in", choices=[("roster", "the whole army"), ("force", "each detachment")]
    )
    first_kind = "unit"
    counted_in = ("roster", "force", "parent")

    def _bounds(self, record: data.Entry) -> list[Any]:
        return list(filter(None, (find_bound(record, end, self.counts) for end in ("max", "min"))))

    def load(self, record: data.Entry) -> None:
        super().load(record)
        slot = next((link.target for link in record.traits if link.primary), "")
        slots = self.scope.slots | {k: v for k, v in self.scope.traits.items() if k == slot}
        none = "As in the shared entry" if record.target else "None"
        self.offer("slot", [("", none), *choices(slots, [slot])], slot)
        in_army = all(limit.scope == "roster" for limit in self._bounds(record))
        self.initial["counted_per"] = "roster" if in_army else "force"

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if self.errors:
            return record
        if self.changed("slot"):
            slot = self.cleaned_data["slot"]
            links = [data.TraitLink(target=slot, primary=True)] if slot else []
            links += [link for link in record.traits if not link.primary and link.target != slot]
            record = replace(record, traits=tuple(links))
        scope = self.cleaned_data["counted_per"]
        old = {limit.id for limit in self.before.limits}
        moved = [x for x in self._bounds(record) if self.changed("counted_per") or x.id not in old]
        limits = (
            replace(limit, scope=scope, deep=True, child_forces=scope == "roster")
            if limit in moved
            else limit
            for limit in record.limits
        )
        return replace(record, limits=tuple(limits))


class OptionForm(EntryForm, CostsForm, TraitsForm, StatsForm):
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


class OptionInline(RowInline):
    model = Option
    form = EntryForm
    fields = ["name", "sort", "points", "fewest", "most", "more"]
    readonly_fields = ["more"]
    verbose_name_plural = "Models and options"

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("children")

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        self._scope = self.scope(request, obj)
        if obj and obj.pk:
            near = Entry.objects.filter(Q(parent=obj) | Q(parent__in=obj.children.values("pk")))
            self._scope.look_up(near.values_list("target", flat=True))
        return super().get_formset(request, obj, **kwargs)

    @admin.display(description="Inside it")
    def more(self, row: Any) -> str:
        if not row.pk:
            return "Save first"
        links = [_entry_link(row, "Open")]
        if target := self._scope.entry(row.target):
            links.append(_entry_link(target, "Shared entry"))
        for member in row.children.all()[:_MEMBERS_SHOWN]:
            source = self._scope.entry(member.target) or member
            price = (source.costs | member.costs).get(self._scope.points_id)
            links.append(_entry_link(member, f"{source} ({price})" if price else str(source)))
        return joined(links, " · ")


class EntryAdmin(RowAdmin):
    inlines = [OptionInline]
    readonly_fields = ["place", "links_to"]
    ordering = ["name"]
    # The fields that follow the name and the price.
    particulars: list[Any]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        scope = self.scope(request, obj)
        head = ["place"] if obj else []
        head += ["links_to"] if obj and obj.target else []
        head += ["name", "sort", "points", *(["other_costs"] if scope.cost_types[1:] else [])]
        head += ["default"] if obj and obj.kind == "group" and self.model is Option else []
        has_stats = obj and StatsForm.profiles(scope, obj.record())
        return [
            (None, {"fields": [*head, *self.particulars]}),
            ("Stat line", {"fields": ["stats", "new_stats"] if has_stats else ["new_stats"]}),
            ("Traits", {"fields": ["trait_ids", "trait_values"]}),
            ("Marks", {"fields": ["hidden", "unverified"]}),
            advanced("limits", "modifiers", "info", "details"),
        ]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Gives each row a scope, which the rows of one game share."""
        changelist = super().get_changelist_instance(request)
        scopes: dict[int, Scope] = {}
        for row in changelist.result_list:
            row.scope = scopes.setdefault(row.faction.game_id, Scope(row.faction.game))
        return changelist

    @admin.display(description="Points")
    def price(self, row: Any) -> str:
        cost = parse_number(str(row.costs.get(row.scope.points_id, "")))
        return "" if cost is None else plain(cost)

    @admin.display(description="Belongs to")
    def place(self, obj: Entry) -> str:
        parents = []
        parent: Any = obj.parent
        while parent:
            parents.append(_entry_link(parent))
            parent = parent.parent
        return joined([super().place(obj), *reversed(parents)], " › ")

    @admin.display(description="Links to")
    def links_to(self, obj: Entry) -> str:
        target = Scope(obj.faction.game, obj.faction).entry(obj.target)
        if target is None:
            return f"{obj.target}, which does not exist"
        return format_html(
            "{}, which has its name, stat line and options. A price here replaces the one there, "
            "and all else adds to it.",
            _entry_link(target),
        )


@admin.register(Unit)
class UnitAdmin(EntryAdmin):
    form = UnitForm
    list_display = ["__str__", "price", "faction", "game_name"]
    particulars = ["slot", ("fewest", "most", "counted_per")]


@admin.register(Option)
class OptionAdmin(EntryAdmin):
    form = OptionForm
    list_display = ["name", "price", "option_of", "faction", "game_name"]
    particulars = [("fewest", "most")]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("parent")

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
