"""The options of an entry, at every depth, as one table on its page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.editor.admin.bounds.forms import CountForm
from armybuilder.editor.admin.choice_forms import PointsForm, StatsForm
from armybuilder.editor.admin.conflicts import GuardedFormSet
from armybuilder.editor.admin.families import edits_since, levels
from armybuilder.editor.admin.filters import row_key
from armybuilder.editor.admin.logic.widgets import QuickSelect
from armybuilder.editor.admin.pages import RowInline, joined, link_to
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import Entry, Option
from rules.caching import cached_property
from rules.catalogue import data
from rules.words import fold, suggestion

# Deeper rows are left to their own pages once the table has this many.
_MAX_ROWS = 80
_KINDS = {
    "upgrade": "Upgrade or weapon",
    "model": "Model",
    "unit": "Unit of models",
    "mount": "Mount",
    "crew": "Crew",
    "group": "Group of options",
    "link": "Shared option, by name",
}


def entry_link(row: Entry, text: str = "") -> str:
    page = "option" if row.parent_id or row.shared else "unit"
    return link_to(page, row.pk, text or str(row))


class EntryForm(PointsForm, CountForm):
    sort = forms.ChoiceField(label="Kind", widget=QuickSelect)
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


class _RowForm(EntryForm, StatsForm):
    """Data often keeps a unit's stat line on its models, so a model's row has its stats."""

    @staticmethod
    def profiles(scope: Scope, record: Any) -> list[tuple[data.Info, data.Info]]:
        return StatsForm.profiles(scope, record) if record.kind == "model" else []

    def stats_in_brief(self) -> str:
        stats = self._shown[0][1].stats
        return " · ".join(f"{stat.name} {stat.value}" for stat in stats if len(stat.value) < 9)


class _TreeFormSet(GuardedFormSet):
    form: Any

    @cached_property
    def _rows(self) -> list[Any]:
        """All that is inside, nearest first."""
        return [row for level in levels(self.instance) for row in level]

    @cached_property
    def _children(self) -> dict[int, list[Any]]:
        children = defaultdict(list)
        for row in self._rows:
            children[row.parent_id].append(row)
        return children

    @cached_property
    def _depths(self) -> dict[int, int]:
        depths = {self.instance.pk: -1}
        for row in self._rows:
            depths[row.pk] = depths[row.parent_id] + 1
        return depths

    @cached_property
    def _opened(self) -> set[int]:
        """The rows whose members are shown."""
        opened = {self.instance.pk}
        count = len(self._children[self.instance.pk])
        for row in self._rows:
            members = len(self._children[row.pk])
            if row.parent_id in opened and count + members <= max(count, _MAX_ROWS):
                opened.add(row.pk)
                count += members
        return opened

    def _below(self, key: int) -> Iterator[Any]:
        for row in self._children[key] if key in self._opened else ():
            yield row
            yield from self._below(row.pk)

    @cached_property
    def _shown(self) -> list[Any]:
        rows = list(self._below(self.instance.pk))
        self.form.scope.look_up(row.target for row in rows)
        return rows

    def get_queryset(self) -> Any:
        return self._shown

    def existing_rows(self) -> list[Any]:
        return self._rows

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # Django takes every row to be a child of the page's row.
        del form.fields["parent"]
        row = form.instance
        if row.pk:
            form.tree_parent = row.parent_id
            form.indents = range(self._depths[row.pk])
            form.is_group = row.kind == "group"
            form.links = self._links(row)
        elif places := [each for each in self._shown if each.kind in ("group", "model", "unit")]:
            options = [("", str(self.instance))]
            options += [(str(p.pk), "– " * (self._depths[p.pk] + 1) + str(p)) for p in places]
            form.fields["inside"] = forms.ChoiceField(choices=options, required=False)

    def _construct_form(self, i: int, **kwargs: Any) -> Any:
        form = super()._construct_form(i, **kwargs)  # type: ignore[misc]
        if form.instance.pk:
            form.instance.parent_id = form.tree_parent
        return form

    def _links(self, row: Entry) -> str:
        unseen = 0 if row.pk in self._opened else len(self._children[row.pk])
        links = [entry_link(row, f"Open ({unseen} inside)" if unseen else "Open")]
        if target := self.form.scope.entry(row.target):
            links.append(entry_link(target, "Shared entry"))
        return joined(links, " · ")

    def save_new(self, form: Any, commit: bool = True) -> Any:
        row = super().save_new(form, commit=False)
        row.parent = self._by_key.get(form.cleaned_data.get("inside", ""), self.instance)
        return row

    def edited_meanwhile(self, form: Any) -> bool:
        since, game = row_key(self.data.get("since")), self.form.scope.game
        edited = "since" in self.data and edits_since(since, game, form.instance).exists()
        return edited or super().edited_meanwhile(form)


class OptionInline(RowInline):
    model = Option
    form = _RowForm
    formset = _TreeFormSet
    fields = ["name", "sort", "points", "fewest", "most"]
    verbose_name_plural = "Models and options"
    description = "A model's min and max are the unit's size. Points are for each one taken."
