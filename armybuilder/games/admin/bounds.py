"""A minimum and a maximum as two form fields, over a record's list of limits."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from armybuilder.games.admin.fields import NumberField
from armybuilder.games.admin.records import RecordForm
from armybuilder.games.models import new_id
from rules.catalogue.data import Limited
from rules.catalogue.logic import Limit
from rules.numbers import Number

Belongs = Callable[[Limit], bool]


def find_bound(record: Limited, kind: str, belongs: Belongs) -> Limit | None:
    found = (limit for limit in record.limits if limit.type in (kind, "exactly"))
    return next(filter(belongs, found), None)


def load_bounds(form: RecordForm, names: tuple[str, str], belongs: Belongs) -> None:
    for kind, name in zip(("min", "max"), names, strict=True):
        limit = find_bound(form.before, kind, belongs)
        form.initial[name] = limit.value if limit and limit.value >= 0 else None


def store_bounds(
    form: RecordForm, record: Any, names: tuple[str, str], belongs: Belongs, **query: Any
) -> Any:
    """The record with the bounds that the form has. `query` says what a new limit counts."""
    if not form.changed(*names):
        return record
    least, most = (form.cleaned_data[name] for name in names)
    if least is not None and most is not None and least > most:
        form.add_error(names[1], "This is less than the minimum.")
        return record
    exact = find_bound(record, "min", belongs)
    if exact and exact.type == "exactly":
        halves = (replace(exact, type="min"), replace(exact, type="max", id=new_id()))
        record = replace(record, limits=(*halves, *(x for x in record.limits if x is not exact)))
    for kind, name, value in zip(("min", "max"), names, (least, most), strict=True):
        if form.changed(name):
            old = find_bound(record, kind, belongs)
            record = _with_bound(record, old, Limit(id=new_id(), type=kind, **query), value)
    return record


def _with_bound(record: Any, old: Limit | None, blank: Limit, value: Number | None) -> Any:
    limits = list(record.limits)
    if old is None:
        limits += [] if value is None else [replace(blank, value=value)]
    elif value is None and not record.modifiers:
        limits.remove(old)
    else:
        # A modifier may raise a limit from "none", so the limit keeps its id.
        nothing = 0 if old.type == "min" else -1
        limits[limits.index(old)] = replace(old, value=nothing if value is None else value)
    return replace(record, limits=tuple(limits))


class CountForm(RecordForm):
    """How few and how many there may be."""

    fewest = NumberField(least=0, label="Min")
    most = NumberField(least=0, label="Max")

    # The scopes of the limits that the fields show. A new limit gets the first.
    counted_in: tuple[str, ...] = ("parent",)

    def counts(self, limit: Limit) -> bool:
        return limit.field == "selections" and not limit.percent and limit.scope in self.counted_in

    def load(self, record: Any) -> None:
        super().load(record)
        load_bounds(self, ("fewest", "most"), self.counts)

    def store(self, record: Any) -> Any:
        scope = self.counted_in[0]
        return store_bounds(
            self,
            super().store(record),
            ("fewest", "most"),
            self.counts,
            scope=scope,
            deep=scope != "parent",
            child_forces=scope == "roster",
        )
