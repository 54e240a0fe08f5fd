"""The base of the forms that edit a row, which keeps every row a valid record."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, ClassVar, get_type_hints

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from armybuilder.editor.admin.conflicts import GuardedForm
from armybuilder.editor.admin.fields import JsonField
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import DraftRow
from rules.catalogue.data import Limited
from rules.catalogue.unsupported import unsupported_parts
from rules.numbers import parse_number
from rules.words import suggestion

_MAX_DEPTH = 60


def _faults(plain: Any, value: Any, depth: int = 0) -> Iterator[str]:
    """What msgspec lets through when it turns `plain` into `value`."""
    if depth > _MAX_DEPTH:
        yield "This is nested too deeply."
    elif isinstance(value, msgspec.Struct):
        known = value.__struct_fields__
        for key, member in plain.items():
            if key in known:
                yield from _faults(member, getattr(value, key), depth + 1)
            elif key != value.__struct_config__.tag_field:
                yield f"There is no field “{key}” here.{suggestion(key, known)}"
    elif isinstance(value, tuple):
        for pair in zip(plain, value, strict=True):
            yield from _faults(*pair, depth=depth + 1)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from _faults(plain[key], member, depth + 1)
    elif type(value) in (int, Decimal) and parse_number(str(value)) is None:
        yield f"{str(value)[:30]} is not a usable number."


def checked(plain: Any, kind: Any) -> Any:
    """Typed data from JSON, or else a ValidationError."""
    try:
        value = msgspec.convert(plain, kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise ValidationError(f"{str(error).replace('`', '')}.") from None
    if fault := next(_faults(plain, value), None):
        raise ValidationError(fault)
    return value


class RecordForm(GuardedForm):
    """Edits a row through its record, and touches only what the admin changed.

    Subclasses add plain fields for parts of the record: `load` fills them in, and `store` applies
    those that changed, after any JSON that was edited.
    """

    # The page's ModelAdmin makes a subclass that has this.
    scope: ClassVar[Scope]
    instance: DraftRow

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.instance.name and "name" in self.fields:
            self.fields["name"].required = False
        # Rows that `store` changed besides its own, which are saved with it.
        self.other_rows: list[DraftRow] = []
        self.before = self.stored_record()
        self.load(self.before)

    def stored_record(self) -> Any:
        return self.instance.record()

    def load(self, record: Any) -> None:
        pass

    def store(self, record: Any) -> Any:
        return record

    def changed(self, *names: str) -> bool:
        return any(name in self.changed_data for name in names)

    def offer(self, name: str, options: list[tuple[str, str]], current: Any) -> None:
        """Sets the choices of a field, and which of them it starts with."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = options
        self.initial[name] = current

    def clean(self) -> dict[str, Any]:
        super().clean()
        row = self.instance
        edits: dict[str, Any] = {}
        for name in (*row.columns, "details"):
            if name in self.cleaned_data and self.changed(name):
                try:
                    edits |= self._edits(name, self.cleaned_data[name])
                except ValidationError as error:
                    self.add_error(name, error)
        if not self.errors:
            record = self.store(msgspec.structs.replace(self.before, **edits))
            self._refuse_the_unreadable(record)
        if not self.errors:
            row.hold(record)
        # ModelForm goes on to copy these to the row, which already has them.
        for name in (*row.columns, "details"):
            if name in self.cleaned_data and name not in self.declared_fields:
                self.cleaned_data[name] = getattr(row, name)
        return self.cleaned_data

    def _get_validation_exclusions(self) -> set[str]:
        """The record has been checked, and a row whose form has errors is not filled in."""
        return {field.name for field in self.instance._meta.fields}

    def _edits(self, name: str, value: Any) -> dict[str, Any]:
        """The fields of the record that a column's new value sets."""
        kind, row = type(self.before), self.instance
        if name == "details":
            if not isinstance(value or {}, dict):
                raise ValidationError("Expected an object, in braces.")
            elsewhere = {"id", *row.columns, *row.nested}
            if misplaced := elsewhere.intersection(value or {}):
                raise ValidationError(f"“{min(misplaced)}” cannot be set here.")
            required = {
                key: "" for key in ("id", "key", "name", "target") if key in get_type_hints(kind)
            }
            record = checked(required | (value or {}), kind)
            return {k: getattr(record, k) for k in kind.__struct_fields__ if k not in elsewhere}
        if isinstance(self.fields[name], JsonField):
            return {name: checked(value or [], get_type_hints(kind)[name])}
        return {name: value}

    def _refuse_the_unreadable(self, record: Any) -> None:
        if isinstance(record, Limited):
            known = set(unsupported_parts(self.before))
            for phrase in unsupported_parts(record):
                if phrase not in known:
                    field = "limits" if phrase.startswith("a limit") else "modifiers"
                    message = f"Army Builder does not understand {phrase}."
                    self.add_error(field if field in self.fields else None, message)
