"""Form fields for game data."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.common import number_fields


class QuickInput(forms.TextInput):
    """Needs no template, since a unit's page has hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        shown = {"name": name, "value": self.format_value(value)}
        return format_html('<input type="text"{}>', flatatt(shown | self.attrs | (attrs or {})))


class TextField(forms.CharField):
    """Unchanged when it differs only as a browser changes text: in line ends and outer spaces."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        breaks = "\r" if isinstance(self.widget, forms.Textarea) else "[\r\n]"
        texts = self.prepare_value(initial), data
        before, after = (re.sub(breaks, "", text or "").strip() for text in texts)
        return not self.disabled and before != after


class LinesField(TextField):
    """A tuple of texts, one to a line."""

    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple | list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, super().clean(value).split("\n"))))


class NumberField(number_fields.NumberField):
    widget = QuickInput
    default_error_messages = {
        "min_value": "Enter %(limit_value)s or more.",
        "max_value": "Enter %(limit_value)s or less.",
    }

    def __init__(self, least: int | None = None, most: int | None = None, **kwargs: Any) -> None:
        super().__init__(required=False, min_value=least, max_value=most, **kwargs)


class JsonField(forms.JSONField):
    """Indented, and empty when there is nothing in it."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.Textarea(attrs={"rows": 4, "class": "code", "spellcheck": "false"})
        kwargs.update(required=False, widget=widget)
        super().__init__(**kwargs)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, forms.fields.InvalidJSONInput):
            return value
        return json.dumps(value, indent=2, ensure_ascii=False) if value else ""

    def to_python(self, value: Any) -> Any:
        try:
            parsed = json.loads(value) if (value or "").strip() else None
            text = json.dumps(parsed, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise ValidationError(f"This is not JSON. Line {error.lineno}: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise ValidationError("This JSON is too deep, or holds a broken value.") from None
        if rb"\u0000" in text:
            raise ValidationError("Null characters are not allowed.")
        return parsed

    def bound_data(self, data: Any, initial: Any) -> Any:
        return forms.fields.InvalidJSONInput(data or "")

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool((self.to_python(data) or None) != (initial or None))
        except ValidationError:
            return True


class _RowWidget(forms.MultiWidget):
    template_name = "widgets/input_row.html"

    def decompress(self, value: Any) -> list[Any]:
        return []

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        for cell in context["widget"]["subwidgets"]:
            cell["label"] = cell["attrs"].pop("label")
            cell["heading"] = cell["attrs"].pop("heading", "")
        return context


class RowField(forms.MultiValueField):
    """A row of small labelled inputs, as for a stat line. Its value is a list."""

    def __init__(self, cells: Sequence[tuple[str, forms.Field]], **kwargs: Any) -> None:
        # What each cell is called when it stands alone, as in "Boss, WS".
        self.labels = []
        heading = ""
        for label, field in cells:
            field.widget.attrs["label"] = label
            heading = field.widget.attrs.get("heading", heading)
            self.labels.append(f"{heading}, {label}" if heading else label)
        fields = [field for _, field in cells]
        widget = _RowWidget([field.widget for field in fields])
        super().__init__(fields, widget=widget, required=False, require_all_fields=False, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        cells = zip(self.fields, value or (), strict=False)
        return ["" if cell is None else field.prepare_value(cell) for field, cell in cells]

    def compress(self, data_list: list[Any]) -> list[Any]:
        return data_list or [field.clean("") for field in self.fields]


def choices(names: Mapping[str, str], current: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Ids and names to choose from. An id in use stays a choice, even when it dangles."""
    missing = [(key, f"{key} (not found)") for key in current if key and key not in names]
    return [*((key, name or key) for key, name in names.items()), *missing]
