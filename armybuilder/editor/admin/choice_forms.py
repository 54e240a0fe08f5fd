"""Fields for what units, options and detachments have in common: prices, traits and stat lines."""

import re
from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.editor.admin.fields import LinesField, NumberField, RowField, TextField, choices
from armybuilder.editor.admin.logic.widgets import QuickPicker
from armybuilder.editor.admin.records import RecordForm
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import new_id
from rules.catalogue.data import Choice, Info, Stat, TraitLink
from rules.numbers import Number
from rules.words import fold, suggestion


def with_cost(record: Choice, cost_type: str, value: Number | None) -> Choice:
    costs = {key: cost for key, cost in record.costs.items() if key != cost_type}
    return replace(record, costs=costs if value is None else costs | {cost_type: value})


def own_copy(item: Info, shown: Info, **changes: Any) -> Info:
    """`shown` with changes, to stand in place of the item that is it or links to it."""
    own = replace(shown, **changes)
    if item is shown:
        return own
    modifiers = shown.modifiers + item.modifiers
    return replace(own, id=item.id, modifiers=modifiers, hidden=shown.hidden or item.hidden)


class PointsForm(RecordForm):
    points = NumberField()

    def load(self, record: Any) -> None:
        super().load(record)
        self.initial["points"] = record.costs.get(self.scope.points_id)

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if self.changed("points"):
            return with_cost(record, self.scope.points_id, self.cleaned_data["points"])
        return record


class CostsForm(PointsForm):
    """Points, and the game's other kinds of cost."""

    other_costs = RowField([])

    def load(self, record: Any) -> None:
        super().load(record)
        others = self.scope.cost_types[1:]
        self.fields["other_costs"] = RowField([(t.name, NumberField()) for t in others])
        self.initial["other_costs"] = [record.costs.get(t.id) for t in others]

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if self.changed("other_costs"):
            values = self.cleaned_data["other_costs"]
            for cost_type, value in zip(self.scope.cost_types[1:], values, strict=True):
                record = with_cost(record, cost_type.id, value)
        return record


class TraitsForm(RecordForm):
    """The traits of a record, apart from its slot."""

    trait_ids = forms.MultipleChoiceField(
        label="Traits", required=False, widget=QuickPicker("traits", is_stacked=False)
    )
    trait_values = LinesField(
        required=False,
        help_text="For the chosen traits that take a value, one to a line: Hard Target (1).",
    )

    def load(self, record: Any) -> None:
        super().load(record)
        links = [link for link in record.traits if not link.primary]
        current = list(dict.fromkeys(link.target for link in links))
        self.offer("trait_ids", choices(self.scope.traits, current), current)
        self.initial["trait_values"] = [
            f"{self._trait_name(link.target)} ({link.value})" for link in links if link.value
        ]

    def _trait_name(self, trait_id: str) -> str:
        return self.scope.traits.get(trait_id) or trait_id

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if not self.changed("trait_ids", "trait_values"):
            return record
        chosen = self.cleaned_data["trait_ids"]
        links = [link for link in record.traits if link.primary or link.target in chosen]
        kept = {link.target for link in links}
        links += [TraitLink(target=target) for target in chosen if target not in kept]
        if self.changed("trait_values"):
            values = self._values(chosen)
            links = [x if x.primary else replace(x, value=values.get(x.target, "")) for x in links]
        return replace(record, traits=tuple(links))

    def _values(self, chosen: list[str]) -> dict[str, str]:
        ids = {fold(self._trait_name(trait_id)): trait_id for trait_id in chosen}
        values = {}
        for line in self.cleaned_data["trait_values"]:
            name, _, value = line.removesuffix(")").rpartition("(")
            if not name:
                self.add_error("trait_values", f"Write “{line}” as a trait and a (value).")
            elif fold(name) in ids:
                values[ids[fold(name)]] = value.strip()
            elif line not in self.initial["trait_values"]:
                hint = suggestion(name, map(self._trait_name, chosen))
                self.add_error("trait_values", f"“{name.strip()}” is not a chosen trait.{hint}")
        return values


class StatsForm(RecordForm):
    """An input for each figure of each stat line."""

    stats = RowField([])
    new_stats = TextField(
        label="New stat line", required=False, help_text="Its figures, as in: WS 4, BS 4, Save 3+"
    )

    @staticmethod
    def profiles(scope: Scope, record: Choice) -> list[tuple[Info, Info]]:
        """Each stat line, after the item of `info` that is it or links to it."""
        pairs = ((i, scope.shared_info(i.target) if i.target else i) for i in record.info)
        return [(item, found) for item, found in pairs if found and found.stats]

    def load(self, record: Any) -> None:
        super().load(record)
        self._shown = self.profiles(self.scope, record)
        cells: list[tuple[str, forms.Field]] = []
        for _, profile in self._shown:
            for place, stat in enumerate(profile.stats):
                long = len(stat.value) > 12 or "\n" in stat.value
                field = TextField(required=False, widget=forms.Textarea if long else None)
                field.widget.attrs |= {"rows": 2} if long else {"size": max(3, len(stat.value))}
                if place == 0:
                    field.widget.attrs["heading"] = profile.name
                cells.append((stat.name, field))
        linked = any(item is not profile for item, profile in self._shown)
        note = "Empty a whole stat line to remove it."
        note += " Changing a shared one gives this entry a copy of its own." if linked else ""
        self.fields["stats"] = RowField(cells, label="Stat lines", help_text=note)
        self.initial["stats"] = [stat.value for _, shown in self._shown for stat in shown.stats]

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if self.changed("stats"):
            record = self._with_edited_stats(record)
        if text := self.cleaned_data.get("new_stats"):
            record = replace(record, info=(*record.info, self._new_profile(record.name, text)))
        return record

    def _with_edited_stats(self, record: Choice) -> Choice:
        values = iter(self.cleaned_data["stats"])
        info = list(record.info)
        for item, profile in self._shown:
            stats = tuple(
                stat if value == stat.value.strip() else replace(stat, value=value)
                for stat, value in zip(profile.stats, values, strict=False)
            )
            if stats != profile.stats and item in info:
                if any(stat.value for stat in stats):
                    info[info.index(item)] = own_copy(item, profile, stats=stats)
                else:
                    info.remove(item)
        return replace(record, info=tuple(info))

    def _new_profile(self, name: str, text: str) -> Info:
        stats = []
        for part in filter(None, map(str.strip, re.split("[,;]", text))):
            found = re.fullmatch(r"([^:=]+?)\s*[:=]\s*(.+)", part) or re.fullmatch(
                r"(.+)\s(\S+)", part
            )
            if found:
                stats.append(Stat(name=found[1].strip(), value=found[2]))
            else:
                self.add_error("new_stats", f"Write “{part}” as a name and a value, as in WS 4.")
        profile = Info(id=new_id(), kind="profile", name=name, stats=tuple(stats))
        # Taking on the game's type for these columns lets modifiers and tables treat it as one.
        for kind in self.scope.game.system.record().profile_types:
            if [fold(column.name) for column in kind.stats] == [fold(s.name) for s in stats]:
                typed = tuple(
                    replace(stat, name=column.name, type_id=column.id)
                    for stat, column in zip(stats, kind.stats, strict=True)
                )
                return replace(profile, type_id=kind.id, type_name=kind.name, stats=typed)
        return profile
