"""Keeps two editors from overwriting each other unawares.

A form carries a stamp: a checksum of each value that it showed. When it comes back, a field that
only someone else has changed takes their value, and one that both have changed is an error.
"""

import json
import re
import zlib
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html

from armybuilder.editor.admin.summaries import in_words
from armybuilder.games.models import Game
from rules.caching import cached_property

_STAMP = "seen"
# What a formset adds to each of its forms.
_BOOKKEEPING = ("id", "parent", "detachment", "DELETE")


def lock_games(*keys: int) -> None:
    """Until the transaction ends, other editors of these games wait to save."""
    list(Game.objects.select_for_update().filter(pk__in=keys).order_by("pk").values_list("pk"))


def _checksum(value: Any) -> int:
    """The same for a value that was shown and for what a browser sends back untouched."""
    if isinstance(value, list | tuple):
        value = sorted(map(_checksum, value))
    text = "" if value is None or value is False else str(value)
    return zlib.crc32(text.replace("\r", "").strip().encode(errors="replace"))


def _read_stamp(text: str | None) -> dict[str, Any]:
    try:
        stamp = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return stamp if isinstance(stamp, dict) else {}


def _merged(seen: Any, theirs: Any, mine: Any) -> tuple[Any, bool]:
    """The value to go on with, and whether both editors changed it."""
    if _checksum(theirs) in (seen, _checksum(mine)):
        return mine, False
    if seen is None or _checksum(mine) == seen:
        return theirs, False
    return mine, True


def _merged_cells(seen: Any, theirs: list[Any], mine: list[Any]) -> tuple[Any, bool]:
    seen = seen if isinstance(seen, list) else []
    if len(seen) == len(theirs):
        cells = list(map(_merged, seen, theirs, mine))
        return [value for value, _ in cells], any(clash for _, clash in cells)
    # Cells have come or gone, so what was typed has no sure place any more.
    return theirs, any(s != _checksum(m) for s, m in zip(seen, mine, strict=False))


class _MergedField(forms.BoundField):
    form: "GuardedForm"

    @property
    def data(self) -> Any:
        merged = self.form.merged
        return merged[self.name][0] if self.name in merged else super().data


class GuardedForm(forms.ModelForm[Any]):
    """Its template must show `stamp`."""

    bound_field_class = _MergedField

    @cached_property
    def _stored(self) -> dict[str, Any]:
        """What each field shows of the row as it is now."""
        return {
            name: field.prepare_value(self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
            if not field.disabled and name not in _BOOKKEEPING
        }

    def _has_cells(self, name: str) -> bool:
        is_row = isinstance(self.fields[name], forms.MultiValueField)
        return is_row and isinstance(self._stored[name], list)

    @cached_property
    def _checksums(self) -> dict[str, Any]:
        return {
            name: list(map(_checksum, value)) if self._has_cells(name) else _checksum(value)
            for name, value in self._stored.items()
        }

    def stamp(self) -> str:
        if not self.instance.pk:
            return ""
        value = json.dumps(self._checksums, separators=(",", ":"))
        name = self.add_prefix(_STAMP)
        return format_html('<input type="hidden" name="{}" value="{}">', name, value)

    @cached_property
    def merged(self) -> dict[str, tuple[Any, bool]]:
        """For each field that someone else has changed: its value, and whether there is a clash."""
        seen = _read_stamp(self.data.get(self.add_prefix(_STAMP)))
        found = {}
        for name, checksum in self._checksums.items() if seen and self.instance.pk else ():
            if seen.get(name) != checksum:
                widget = self.fields[name].widget
                mine = widget.value_from_datadict(self.data, self.files, self.add_prefix(name))
                merge = _merged_cells if self._has_cells(name) else _merged
                found[name] = merge(seen.get(name), self._stored[name], mine)
        return found

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, (value, clash) in self.merged.items():
            if not clash:
                continue
            if value is self._stored[name]:
                message = "Another editor rearranged these meanwhile. Make your change again."
            else:
                message = clash_message(in_words(self.fields[name], self._stored[name]))
            self.add_error(name, message)
        return self.cleaned_data


def clash_message(theirs: str) -> str:
    return f"Another editor changed this to {theirs} meanwhile. Save again to replace it."


class GuardedFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    """Copes with rows that someone else has deleted, and does not delete what they have changed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lost: list[str] = []
        if self.is_bound:
            self._drop_deleted_rows()

    def existing_rows(self) -> list[Any]:
        return list(self.get_queryset())

    def _existing_object(self, pk: Any) -> Any:
        return self._by_key[str(pk)]

    @cached_property
    def _by_key(self) -> dict[str, Any]:
        return {str(row.pk): row for row in self.existing_rows()}

    def _drop_deleted_rows(self) -> None:
        shown, total = self.initial_form_count(), self.total_form_count()
        posted: Any = self.data
        gone = [n for n in range(min(shown, total)) if self._posted(n, "id") not in self._by_key]
        if not gone:
            return
        self._lost = [self._posted(n, "name") for n in gone if self._was_edited(n)]
        places = {old: new for new, old in enumerate(sorted(set(range(total)) - set(gone)))}
        data = QueryDict(mutable=True)
        for key, values in posted.lists():
            found = re.fullmatch(rf"{self.prefix}-(\d{{1,6}})-(.+)", key)
            if not found:
                data.setlist(key, values)
            elif int(found[1]) in places:
                data.setlist(f"{self.prefix}-{places[int(found[1])]}-{found[2]}", values)
        data[f"{self.prefix}-INITIAL_FORMS"] = str(shown - len(gone))
        data[f"{self.prefix}-TOTAL_FORMS"] = str(total - len(gone))
        self.data = data
        del self.management_form

    def _posted(self, place: int, name: str) -> str:
        return str(self.data.get(f"{self.prefix}-{place}-{name}", ""))

    def _was_edited(self, place: int) -> bool:
        seen = _read_stamp(self._posted(place, _STAMP))
        for name, cells in list(seen.items()):
            if isinstance(cells, list):
                seen |= {f"{name}_{n}": cell for n, cell in enumerate(seen.pop(name))}
        return not self._posted(place, "DELETE") and any(
            _checksum(self._posted(place, name)) != checksum for name, checksum in seen.items()
        )

    def edited_meanwhile(self, form: Any) -> bool:
        return bool(form.merged)

    def clean(self) -> None:
        super().clean()
        problems = [
            f"Another editor deleted {f'“{name}”' if name else 'a row'} meanwhile, so your change "
            "to it has no place. Save again to keep your other changes."
            for name in self._lost
        ]
        problems += [
            f"Another editor changed “{form.instance}” meanwhile. Save again to delete it anyway."
            for form in self.initial_forms
            if getattr(form, "cleaned_data", {}).get("DELETE") and self.edited_meanwhile(form)
        ]
        if problems:
            raise ValidationError(problems)
