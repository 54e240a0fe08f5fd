"""The base of the forms for one limit, modifier, condition or repeat."""

from typing import Any, ClassVar

from django import forms
from msgspec.structs import replace

from armybuilder.editor.admin.logic.choices import Choices, Groups, Options, distinct
from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.logic.widgets import QuickSelect


def select(label: str, help_text: str = "", required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, help_text=help_text, required=required, widget=QuickSelect
    )


def switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class PartForm(forms.Form):
    """Changes only the fields that the editor changed, so all else in the part stays as it is."""

    # The fields under "More".
    rare: ClassVar[tuple[str, ...]] = ()
    # Fields that apply only while the chosen option of another has one of some `data-sort`s.
    shown_for: ClassVar[dict[str, str]] = {}
    use_required_attribute = False

    def __init__(self, owner: Owner, part: Any, data: Any = None, *, new: bool = False) -> None:
        super().__init__(data, label_suffix="")
        self.owner, self.part, self.new = owner, part, new
        self.choices = Choices(owner)
        self.initial = {name: getattr(part, name, None) for name in self.fields}
        self.load()

    def load(self) -> None:
        raise NotImplementedError

    def offer(self, name: str, groups: Groups, plain: Options | None = None) -> None:
        """What a select had stays among its choices, whatever that is."""
        current, plain, groups = self.initial[name], plain or [], distinct(groups)
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        offered = (key for _, options in (*groups, ("", plain)) for key, _ in options)
        if current not in offered:
            state = "not found" if name in ("of", "trait", "only", "field") else "as imported"
            label = self.owner.name_of(current) or f"{current} ({state})"
            plain = [(current, label if current else "Choose one"), *plain]
        field.required = field.required and (self.new or bool(current))
        field.choices = [*plain, *groups]

    def sort(self, name: str, sorts: dict[str, str]) -> None:
        """Gives the options of a select the sorts that `shown_for` goes by."""
        self.fields[name].widget.option_attrs = {k: {"data-sort": s} for k, s in sorts.items()}

    def changed(self, *names: str) -> bool:
        return self.new or any(name in self.changed_data for name in names)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.result = self.store()
        return self.cleaned_data

    def store(self) -> Any:
        """The part as the form has it."""
        return replace(self.part, **{n: v for n, v in self.cleaned_data.items() if self.changed(n)})

    def sections(self) -> list[list[tuple[forms.BoundField, str]]]:
        """The usual fields and the rare ones, each with when it applies."""
        return [
            [(f, self.shown_for.get(f.name, "")) for f in self if (f.name in self.rare) == rare]
            for rare in (False, True)
        ]

    def has_rare_errors(self) -> bool:
        return any(name in self.errors for name in self.rare)
