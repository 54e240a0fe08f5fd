"""A minimum and a maximum as two form fields."""

from typing import Any, ClassVar

from django import forms
from django.utils.safestring import SafeString
from msgspec.structs import replace

from armybuilder.editor.admin.bounds.in_force import Belongs, Fit, InForce
from armybuilder.editor.admin.bounds.layers import Layers
from armybuilder.editor.admin.bounds.notes import notes
from armybuilder.editor.admin.bounds.places import ARMY_SCOPES, is_counted_by
from armybuilder.editor.admin.fields import NumberField
from armybuilder.editor.admin.records import RecordForm
from armybuilder.games.models import Entry, Trait, new_id
from rules.caching import cached_property
from rules.catalogue.logic import Limit
from rules.errors import InputError

_COUNTS = ("fewest", "most")


class CountForm(RecordForm):
    """How few and how many there may be in one parent."""

    fewest = NumberField(least=0, label="Min")
    most = NumberField(least=0, label="Max")

    # The unit that led to this page, when the page edits the shared entry that it links to.
    link: ClassVar[Entry | None] = None
    # The scopes that the fields' labels stand for. A new limit gets the first.
    counted_in: ClassVar[tuple[str, ...]] = ("parent",)

    def counts(self, limit: Limit, end: str) -> bool:
        """A maximum in a wider place is one in the parent too, which a minimum is not."""
        if limit.field != "selections" or limit.percent:
            return False
        if limit.scope in self.counted_in:
            return True
        if limit.scope == "self":
            return getattr(self.layers.chain[0].record, "kind", "group") == "group"
        return end == "max" and is_counted_by(self.instance, limit)

    def blank(self) -> dict[str, Any]:
        """What a new limit counts."""
        scope = self.counted_in[0]
        return {"scope": scope, "deep": scope != "parent", "child_forces": scope == "roster"}

    def fit(self, limit: Limit) -> Limit:
        return limit

    def is_usual(self, limit: Limit) -> bool:
        return limit.percent or limit.scope in (*self.counted_in, "self")

    def _open_layers(self, record: Any) -> None:
        scope = self.scope.of(self.link.faction) if self.link else self.scope
        self.layers = Layers(self.instance, record, scope, self.link)
        # A model counts as one with its unit, so their traits' limits are the unit's.
        is_model = getattr(self.layers.chain[0].record, "kind", "") == "model"
        if is_model and getattr(self.instance, "parent_id", None):
            self.layers.traits = []

    def load(self, record: Any) -> None:
        super().load(record)
        self._open_layers(record)
        self._loaded: list[InForce] = []
        self.shown_counts = self.load_bounds(_COUNTS, self.counts)

    def load_bounds(self, names: tuple[str, str], belongs: Belongs) -> list[Limit]:
        """Fills in two fields. Gives the limits that they show, with the maximum first."""
        in_force, shown = InForce(self.layers, belongs, self.counted_in[:1]), []
        for end, name in zip(("min", "max"), names, strict=True):
            source = in_force.tightest(end)
            self.initial[name] = source.value if source else None
            shown += [source.limit] if source and source.is_on else []
        self._loaded.append(in_force)
        return shown[::-1]

    @cached_property
    def limit_notes(self) -> list[SafeString]:
        loaded = self._loaded if self.instance.pk else ()
        found = (note for in_force in loaded for note in notes(in_force, self.is_usual))
        return list(dict.fromkeys(found))

    def store(self, record: Any) -> Any:
        record = super().store(record)
        if not self.changed_data:
            return record
        self._open_layers(record)
        self.store_limits()
        if not self.errors:
            self.other_rows = self.layers.changed_rows()
        return self.layers.own.record

    def store_limits(self) -> None:
        self.store_bounds(_COUNTS, self.counts, self.blank(), self.fit, "counted_per")

    def store_bounds(
        self, names: tuple[str, str], belongs: Belongs, blank: dict[str, Any], fit: Fit, base: str
    ) -> None:
        """`base` names the field that says what both count in, if the form has one."""
        if not self.changed(*names, base):
            return
        least, most = (self.cleaned_data[name] for name in names)
        if least is not None and most is not None and least > most:
            self.add_error(names[1], "This is less than the minimum.")
            return
        in_force = InForce(self.layers, belongs, self.counted_in[:1])
        for end, name, value in zip(("min", "max"), names, (least, most), strict=True):
            if self.changed(name) or (self.changed(base) and value is not None):
                try:
                    in_force.set(Limit(id=new_id(), type=end, **blank), value, fit)
                except InputError as error:
                    self.add_error(name, str(error))


class ArmyCountForm(CountForm):
    """How few and how many there may be in the army, or in each detachment."""

    counted_per = forms.ChoiceField(
        label="Counted in",
        choices=[("roster", "the whole army"), ("force", "each detachment")],
        required=False,
    )
    counted_in = (*ARMY_SCOPES, "force", "parent", "ancestor")

    def counts(self, limit: Limit, end: str) -> bool:
        return limit.scope in self.counted_in and super().counts(limit, end)

    def load(self, record: Any) -> None:
        super().load(record)
        self.initial["counted_per"] = next(map(_area, self.shown_counts), "roster")

    def clean_counted_per(self) -> str:
        return str(self.cleaned_data["counted_per"] or self.initial["counted_per"])

    def is_usual(self, limit: Limit) -> bool:
        return bool(_area(limit) == self.initial["counted_per"])

    def fit(self, limit: Limit) -> Limit:
        area = self.cleaned_data["counted_per"]
        # A trait has no parent in a list that lacks it, so a minimum there would go unchecked.
        is_loose = isinstance(self.instance, Trait) and limit.scope == "parent"
        if _area(limit) == area and not (is_loose and limit.type != "max"):
            return limit
        return replace(limit, scope=area, deep=True, child_forces=area == "roster")


def _area(limit: Limit) -> str:
    return "roster" if limit.scope in ARMY_SCOPES else "force"
