"""What a form changed, in words: "Points: 10 → 12"."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.text import Truncator

from armybuilder.editor.admin.fields import JsonField, RowField
from rules.words import listing

_MAX_LENGTH = 120


def _labels(field: Any) -> dict[str, str]:
    labels: dict[str, str] = {}
    for key, label in field.choices:
        group = label if isinstance(label, list | tuple) else [(key, label)]
        labels |= {str(member): str(text) for member, text in group}
    return labels


def in_words(field: forms.Field, value: Any) -> str:
    """A value as its field shows it."""
    if own_words := getattr(field, "in_words", None):
        return str(own_words(value))
    if isinstance(field, forms.BooleanField):
        return "yes" if value else "no"
    if isinstance(field, RowField):
        cells = zip(field.labels, value, strict=False)
        return "; ".join(f"{label}: {in_words(forms.Field(), cell)}" for label, cell in cells)
    values = value if isinstance(value, list | tuple) else [value]
    texts = [" ".join(str(each).split()) for each in values if each not in (None, "")]
    if isinstance(field, forms.ChoiceField):
        labels = _labels(field)
        texts = [labels.get(text, text) for text in texts]
    return Truncator(", ".join(texts)).chars(_MAX_LENGTH) or "(none)"


def _changes(label: str, field: forms.Field, old: Any, new: Any) -> Iterator[str]:
    if isinstance(field, RowField):
        for cell in zip(field.labels, field.fields, old, new, strict=False):
            if str(cell[2]).strip() != str(cell[3] or "").replace("\r", "").strip():
                yield from _changes(*cell)
    elif isinstance(field, forms.MultipleChoiceField) and set(old or ()) != set(new or ()):
        before, after = set(map(str, old or ())), set(map(str, new or ()))
        labels = _labels(field)
        for verb, keys in (("added", after - before), ("removed", before - after)):
            if keys:
                yield f"{label}: {verb} {listing(sorted(labels.get(key, key) for key in keys))}"
    elif isinstance(field, JsonField):
        yield f"{label}: edited as JSON"
    else:
        words = in_words(field, old), in_words(field, new)
        yield f"{label}: edited" if words[0] == words[1] else f"{label}: {' → '.join(words)}"


def summary(form: forms.BaseForm) -> str:
    """One change to a line."""
    lines: list[str] = []
    for name in form.changed_data:
        bound = form[name]
        shown = bound.field.prepare_value(bound.initial)
        lines += _changes(str(bound.label), bound.field, shown, bound.data)
    return "\n".join(lines) or "Edited"
