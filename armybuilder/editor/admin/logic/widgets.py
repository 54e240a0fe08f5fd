"""Selects that stay quick with thousands of options."""

from collections.abc import Mapping
from html import escape
from typing import Any

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class QuickSelect(forms.Select):
    """Joins its options as text, where Django renders a template for each.

    In the browser, a long one gets a box that filters it.
    """

    # Further attributes of some options, by their value.
    option_attrs: Mapping[str, dict[str, str]] = {}

    class Media:
        css = {"all": ["editor/admin-logic.css"]}
        js = ["editor/quick-select.js"]

    def optgroups(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        widget = self.get_context(name, value, attrs)["widget"]
        chosen = set(widget["value"])

        def option(key: Any, label: Any) -> str:
            if isinstance(label, list | tuple):
                members = "".join(option(*member) for member in label)
                return f'<optgroup label="{escape(str(key))}">{members}</optgroup>'
            key = str(key)
            more = flatatt(self.option_attrs[key]) if key in self.option_attrs else ""
            selected = " selected" if key in chosen else ""
            return f'<option value="{escape(key)}"{selected}{more}>{escape(str(label))}</option>'

        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(widget["attrs"] | {"data-quick": not self.allow_multiple_selected}),
            mark_safe("".join(option(*choice) for choice in self.choices)),
        )


class QuickPicker(QuickSelect, FilteredSelectMultiple):  # type: ignore[misc]
    """The admin's two boxes for choosing several."""
