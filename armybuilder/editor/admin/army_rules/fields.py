"""The form field for each field of a rule's record."""

from fractions import Fraction
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from armybuilder.common.number_fields import WholeNumberField
from armybuilder.editor.admin.army_rules import attacks
from armybuilder.editor.admin.army_rules.widgets import ROLLS, ArrivalTable, Ranking, Rows, Ticks
from armybuilder.editor.admin.fields import LinesField, TextField
from armybuilder.editor.admin.logic.widgets import QuickPicker, QuickSelect
from armybuilder.editor.admin.summaries import in_words
from rules.army.model import MAX_LIMIT
from rules.catalogue.attack_rule import Keyword, TypicalTarget, TypicalWeapon
from rules.numbers import parse_number

TRAIT_FIELDS = (
    *("trait", "traits", "stand_in", "barred", "carrier"),
    *("character", "solitary", "attached", "host", "melee", "teleport"),
    *("stationary", "into_combat", "tracking", "artillery", "boost"),
)
FACTION_FIELDS = ("factions", "allies", "hosts")
_ROWS_OF_ATTACKS: dict[str, tuple[str, type[msgspec.Struct]]] = {
    "keywords": ("keyword", Keyword),
    "gear": ("name", Keyword),
    "targets": ("target", TypicalTarget),
    "weapons": ("weapon", TypicalWeapon),
}
_BASES = [("limit", "The agreed limit"), ("total", "The points spent")]


class _ShareField(TextField):
    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        percentage = parse_number(text[:-1].replace(",", ".")) if text.endswith("%") else None
        return text if percentage is None else str(Fraction(percentage) / 100)


class _RollsField(forms.Field):
    widget = ArrivalTable

    def clean(self, value: Any) -> list[int]:
        if not value or not value[0]:
            raise ValidationError("The first roll is required.")
        rolls: list[int] = []
        for roll in value:
            if roll and roll not in ROLLS:
                raise ValidationError("A roll is a whole number from 1 to 12.")
            rolls.append(int(roll) if roll else rolls[-1])
        return rolls

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(list(map(str, initial or ())) != data)


class _RankingField(forms.MultipleChoiceField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(list(initial or ()) != data)


def _column(field: msgspec.structs.FieldInfo) -> forms.Field:
    label = field.name.capitalize()
    if field.type is str:
        return TextField(label=label, required=field.required)
    made = form_field(field, (label, ""), may_be_blank=False)
    made.initial = None if field.required else field.default
    return made


class RowsField(forms.Field):
    widget = Rows

    def offer(self, name: str, traits: list[tuple[str, Any]]) -> None:
        """Sets up the columns of the field with this name."""

        def trait(label: str) -> forms.Field:
            return forms.ChoiceField(label=label, choices=traits, widget=QuickSelect)

        columns: dict[str, forms.Field]
        if name == "holds":
            self._noun = "hold"
            columns = {
                "name": TextField(label="Kind of room"),
                "capacity": trait("Trait that gives room"),
                "load": trait("Trait that takes room"),
            }
        elif name == "other_names":
            self._noun = "name"
            columns = {"name": TextField(label="Written"), "means": TextField(label="In the data")}
        elif name == "unit_headings":
            self._noun = "heading"
            columns = {
                "name": TextField(label="Heading"),
                "means": TextField(label="For units with the keyword", required=False),
            }
        elif name in _ROWS_OF_ATTACKS:
            self._noun, record = _ROWS_OF_ATTACKS[name]
            columns = {each.name: _column(each) for each in msgspec.structs.fields(record)}
        elif name == "saves":
            self._noun = "save"
            columns = {"name": TextField(label="Column"), "means": TextField(label="Called")}
        elif name == "wordings":
            self._noun = "keyword"
            columns = {
                "name": TextField(label="Keyword"),
                "noun": TextField(label="One that is missing", required=False),
                "lacking": TextField(label="Not available while", required=False),
                "needs": TextField(label="A unit without it needs", required=False),
                "room": TextField(label="If there may be none, it needs", required=False),
            }
        elif name == "sizes":
            self._noun = "size"
            columns = {
                "name": TextField(label="Option"),
                "points": WholeNumberField(label="Limit", min_value=1, max_value=MAX_LIMIT),
            }
        else:
            self._noun = "trigger"
            paragraph = forms.Textarea({"rows": 1})
            columns = {
                "name": TextField(label="Event"),
                "trait": trait("For units with"),
                "bonus": WholeNumberField(label="Bonus", initial=1, min_value=-99, max_value=99),
                "text": TextField(label="When it happens", required=False, widget=paragraph),
            }
        self.columns = self.widget.columns = columns
        self.widget.attrs["noun"] = self._noun

    def clean(self, value: Any) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = [{} for _ in value]
        errors = []
        for place, row in enumerate(value):
            for key, field in self.columns.items():
                try:
                    rows[place][key] = field.clean(row[key])
                except ValidationError as error:
                    where = f"{self._noun.capitalize()} {place + 1}, “{field.label}”"
                    errors.append(f"{where}: {error.messages[0]}")
        if errors:
            raise ValidationError(errors)
        self.validate(rows)
        return rows

    def in_words(self, rows: Any) -> str:
        """For the history, with names for ids."""
        cells = (
            (in_words(f, row.get(key, f.initial)) for key, f in self.columns.items())
            for row in rows
        )
        return "; ".join(", ".join(row) for row in cells) or "(none)"

    def has_changed(self, initial: Any, data: Any) -> bool:
        return len(initial) != len(data) or any(
            field.has_changed(old.get(key, field.initial), new[key])
            for old, new in zip(initial, data, strict=True)
            for key, field in self.columns.items()
        )


def form_field(
    field: msgspec.structs.FieldInfo, labels: tuple[str, str], may_be_blank: bool
) -> forms.Field:
    label, help_text = labels
    name, shape = field.name, msgspec.inspect.type_info(field.type)
    words: dict[str, Any] = {"label": label, "help_text": help_text}
    options: dict[str, Any] = words | {"required": field.required and not may_be_blank}
    if name in FACTION_FIELDS:
        return forms.MultipleChoiceField(widget=Ticks({"label": label}), **options)
    if name == "traits":
        return forms.MultipleChoiceField(widget=QuickPicker(name, is_stacked=False), **options)
    if name in (*TRAIT_FIELDS, "option"):
        return forms.ChoiceField(widget=QuickSelect, **options)
    if name == "styles":
        return _RankingField(widget=Ranking({"noun": "style"}), **options)
    if name == "base":
        return forms.ChoiceField(choices=_BASES, **words)
    if isinstance(shape, msgspec.inspect.LiteralType):
        blank = [("", "Choose one")] if field.required else []
        return forms.ChoiceField(choices=[*blank, *attacks.CHOICES[name].items()], **words)
    if isinstance(shape, msgspec.inspect.BoolType):
        return forms.BooleanField(required=False, **words)
    if isinstance(shape, msgspec.inspect.IntType):
        return WholeNumberField(min_value=shape.ge, max_value=shape.le or 1000, **words)
    special: dict[str, type[forms.Field]] = {"share": _ShareField, "rolls": _RollsField}
    special |= dict.fromkeys(
        ("holds", "triggers", "sizes", "other_names", "unit_headings", "saves", "wordings"),
        RowsField,
    )
    special |= dict.fromkeys(_ROWS_OF_ATTACKS, RowsField)
    plain = LinesField if isinstance(shape, msgspec.inspect.VarTupleType) else TextField
    return special.get(name, plain)(**options)
