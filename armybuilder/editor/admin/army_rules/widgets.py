"""The controls that only army rules have."""

from fractions import Fraction
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from armybuilder.editor.admin.army_rules.kinds import KINDS
from armybuilder.editor.admin.logic.widgets import QuickSelect
from rules.odds.chances import percent
from rules.odds.dice import SIDES, faces_under, roll_text

ROLLS = {str(roll): roll_text(roll) for roll in range(1, SIDES + 1)}
ROLLS |= {str(roll): f"{roll}+ (needs a bonus)" for roll in range(SIDES + 1, 13)}
_TURNS_SHOWN = 6
_MAX_TICKS_UNFOLDED = 12


class _Piece(forms.Widget):
    """Rendered from a partial of the rules' template."""

    partial: str

    class Media:
        css = {"all": ["editor/admin-logic.css"]}
        js = ["editor/quick-select.js", "editor/admin-rules.js"]

    def id_for_label(self, id_: str) -> str:
        return ""

    def context(self, name: str, value: Any) -> dict[str, Any]:
        raise NotImplementedError

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {"name": name, "attrs": self.attrs} | self.context(name, value)
        return render_to_string(f"editor/logic/rule_widgets.html#{self.partial}", context)


class KindChooser(_Piece):
    partial = "kinds"

    def context(self, name: str, value: Any) -> dict[str, Any]:
        kinds = [kind._asdict() | {"key": key} for key, kind in KINDS.items()]
        return {"kinds": kinds, "value": value}


class Ticks(_Piece, forms.CheckboxSelectMultiple):
    """Checkboxes in a group with a name, since one form lists the factions several times."""

    partial = "ticks"

    def id_for_label(self, id_: str, index: Any = None) -> str:
        return ""

    def context(self, name: str, value: Any) -> dict[str, Any]:
        is_folded = len(list(self.choices)) > _MAX_TICKS_UNFOLDED
        return {"choices": self.choices, "value": value or (), "is_folded": is_folded}


class ArrivalTable(_Piece):
    partial = "arrivals"
    first_turn = 1

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        rolls: list[str] = data.getlist(name)
        while rolls and not rolls[-1]:
            rolls.pop()
        return rolls

    def context(self, name: str, value: Any) -> dict[str, Any]:
        rolls = [str(roll) for roll in value or ()]
        rolls += [""] * max(1, _TURNS_SHOWN - len(rolls))
        rows, waiting, needed = [], Fraction(1), 0
        for place, roll in enumerate(rolls):
            needed = int(roll) if roll in ROLLS else needed
            fails = Fraction(faces_under(needed), SIDES) if needed else Fraction(1)
            waiting *= fails
            select = QuickSelect(
                {"aria-label": f"{ordinal(place + 1)} roll"},
                [("", "As the turn before" if place else "Choose one"), *ROLLS.items()],
            )
            chances = (percent(1 - fails), percent(1 - waiting)) if needed else ("", "")
            rows.append((self.first_turn + place, select.render(name, roll), *chances))
        return {"rows": rows}


class Rows(_Piece):
    """Any number of rows with the same columns. Its value is a list of dicts."""

    partial = "rows"
    columns: dict[str, forms.Field]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[dict[str, str]]:
        cells = zip(*(data.getlist(f"{name}-{key}") for key in self.columns), strict=False)
        rows = (dict(zip(self.columns, row, strict=True)) for row in cells)
        own = [key for key, field in self.columns.items() if field.initial is None]
        return [row for row in rows if any(row[key].strip() for key in own)]

    def context(self, name: str, value: Any) -> dict[str, Any]:
        def cells(row: dict[str, Any]) -> list[tuple[Any, SafeString]]:
            return [
                (
                    field.label,
                    field.widget.render(
                        f"{name}-{key}", row.get(key, field.initial), {"aria-label": field.label}
                    ),
                )
                for key, field in self.columns.items()
            ]

        return {"rows": list(map(cells, value or ())), "blank": cells({})}


class Ranking(_Piece):
    """Some of the choices in an order, one to a row."""

    partial = "rows"
    choices: list[tuple[str, str]]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, data.getlist(name))))

    def context(self, name: str, value: Any) -> dict[str, Any]:
        label = self.attrs["noun"].capitalize()
        select = QuickSelect({"aria-label": label}, [("", "Choose one"), *self.choices])
        *rows, blank = ([(label, select.render(name, key))] for key in (*(value or ()), ""))
        return {"rows": rows, "blank": blank}
