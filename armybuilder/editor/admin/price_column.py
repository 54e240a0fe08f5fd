"""Points that are edited in the table itself."""

from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from armybuilder.editor.admin.choice_forms import with_cost
from armybuilder.editor.admin.conflicts import clash_message, lock_games
from armybuilder.editor.admin.fields import NumberField
from armybuilder.editor.admin.filters import row_key
from armybuilder.editor.admin.pages import RowAdmin
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import Entry
from rules.numbers import Number, parse_number
from rules.typed_numbers import unmistakable
from rules.words import counted

_FIELD = NumberField()


def _give_scopes(rows: list[Any]) -> None:
    """Sets `scope` on each row, with what the rows link to already fetched."""
    games: dict[int, Scope] = {}
    by_faction = defaultdict(list)
    for row in rows:
        by_faction[row.faction].append(row)
    for faction, members in by_faction.items():
        scope = games.setdefault(faction.game_id, Scope(faction.game)).of(faction)
        scope.look_up(row.target for row in members if isinstance(row, Entry))
        for row in members:
            row.scope = scope


def _bearer(row: Any) -> Any:
    """A link bears the price only if it has one of its own, or its target is gone."""
    scope = row.scope
    if isinstance(row, Entry) and scope.points_id not in row.costs:
        return scope.entry(row.target) or row
    return row


def _price(row: Any) -> Number | None:
    return parse_number(str(_bearer(row).costs.get(row.scope.points_id, "")))


def _text(price: Number | None) -> str:
    return "" if price is None else unmistakable(price)


def _typed(request: HttpRequest) -> dict[int, tuple[str, str]]:
    """What each edited box showed and what it says now, by the key of its row."""
    boxes = {
        row_key(name.removeprefix("points-")): (request.POST.get(f"seen-{name}", ""), text.strip())
        for name, text in ((name, str(request.POST[name])) for name in request.POST)
        if name.startswith("points-")
    }
    return {key: (seen, text) for key, (seen, text) in boxes.items() if seen != text}


class PricedAdmin(RowAdmin):
    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        changelist.has_prices = True
        _give_scopes(changelist.result_list)
        refused = vars(request).get("refused_prices", {})
        for row in changelist.result_list:
            row.refused = refused.get(row.pk)
        return changelist

    @admin.display(description="Points")
    def price(self, row: Any) -> str:
        stored = _text(_price(row))
        text, error = row.refused or (stored, "")
        return format_html(
            '<input type="text" class="number" inputmode="decimal" name="points-{0}" value="{1}" '
            'aria-label="Points of {2}" autocomplete="off">'
            '<input type="hidden" name="seen-points-{0}" value="{3}">{4}',
            row.pk,
            text,
            row,
            stored,
            format_html('<ul class="errorlist"><li>{}</li></ul>', error) if error else "",
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST" and "_save" in request.POST and self._save_prices(request):
            return redirect(request.get_full_path())
        return super().changelist_view(request, extra_context)

    @transaction.atomic
    def _save_prices(self, request: HttpRequest) -> bool:
        """All of them, or none."""
        typed = _typed(request)
        found = self.get_queryset(request).filter(pk__in=typed)
        lock_games(*found.values_list(self.game_path, flat=True))
        rows = list(found)
        _give_scopes(rows)
        errors: dict[int, str] = {}
        changes: dict[int, tuple[Any, Number | None]] = {}
        for row in rows:
            seen, text = typed[row.pk]
            try:
                price = _FIELD.clean(text)
            except ValidationError as error:
                errors[row.pk] = error.messages[0]
                continue
            if price == _price(row):
                continue
            if seen != _text(_price(row)):
                errors[row.pk] = clash_message(_text(_price(row)) or "(none)")
            elif changes.setdefault(_bearer(row).pk, (row, price))[1] != price:
                errors[row.pk] = "Another row shares this price, and you gave that a different one."
        problems = [f"{row}: {errors[row.pk]}" for row in rows if row.pk in errors]
        if len(rows) < len(typed):
            problems.append("Another editor deleted a row that you changed. Save again without it.")
        if problems:
            messages.error(request, f"No price was saved. {problems[0]}")
            refused = {key: (text, errors.get(key, "")) for key, (_, text) in typed.items()}
            vars(request)["refused_prices"] = refused
            return False
        for row, price in changes.values():
            bearer = _bearer(row)
            words = (_text(value) or "(none)" for value in (_price(row), price))
            summary = f"Points: {' → '.join(words)}"
            bearer.hold(with_cost(bearer.record(), row.scope.points_id, price))
            bearer.save()
            self.log(request, row.scope.game, bearer, summary)
        messages.success(request, f"Saved {counted(len(changes), 'price')} to the draft.")
        return True
