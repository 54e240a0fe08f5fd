from typing import Any

from django import forms

from armybuilder.builder.summaries import summary
from armybuilder.lists.store import Change, Saved
from rules.editing.applying import apply
from rules.editing.edits import Edit


class ChangeForm(forms.Form):
    def change(self, saved: Saved) -> Change:
        raise NotImplementedError


class EditForm(ChangeForm):
    """Says which edit is meant. Making it is left to `apply`."""

    def edit(self, saved: Saved, /, **data: Any) -> Edit:
        raise NotImplementedError

    def change(self, saved: Saved) -> Change:
        edit = self.edit(saved, **self.cleaned_data)
        applied = apply(saved.army, saved.game, edit)
        return Change(applied.army, edit.kind, summary(edit, saved, applied), edit, applied.ref)
