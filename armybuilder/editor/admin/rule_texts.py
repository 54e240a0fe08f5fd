"""Fields for the rule texts of a unit, option, detachment or faction."""

from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.editor.admin.choice_forms import own_copy
from armybuilder.editor.admin.fields import RowField, TextField
from armybuilder.editor.admin.records import RecordForm
from armybuilder.games.models import new_id
from rules.catalogue.data import Info


def rule_texts() -> tuple[str, Any]:
    return ("Rule texts", {"fields": ["texts", "new_rule", "new_text"]})


def _paragraph(**options: Any) -> TextField:
    return TextField(required=False, widget=forms.Textarea(attrs={"rows": 2}), **options)


class RuleTextsForm(RecordForm):
    texts = RowField([])
    new_rule = TextField(label="Title of a new rule", required=False)
    new_text = _paragraph(label="Its wording")

    def load(self, record: Any) -> None:
        super().load(record)
        pairs = ((i, self.scope.shared_info(i.target) if i.target else i) for i in record.info)
        self._rules = [(item, rule) for item, rule in pairs if rule and rule.kind == "rule"]
        cells: list[tuple[str, forms.Field]] = []
        for _, rule in self._rules:
            title = TextField(required=False)
            title.widget.attrs |= {"heading": rule.name, "size": 40}
            cells += [("Title", title), ("Wording", _paragraph())]
        note = "Empty a rule's title and wording to remove it." if cells else ""
        if any(item is not rule for item, rule in self._rules):
            note += " Changing a shared rule makes a copy of it here."
        self.fields["texts"] = RowField(cells, label="Rule texts", help_text=note)
        self.initial["texts"] = [text for _, r in self._rules for text in (r.name, r.text)]

    def store(self, record: Any) -> Any:
        record = super().store(record)
        info = list(record.info)
        values = iter(self.cleaned_data["texts"] if self.changed("texts") else ())
        for (item, rule), name, text in zip(self._rules, values, values, strict=False):
            shown = rule.name.strip(), rule.text.replace("\r\n", "\n").strip()
            if (name, text) == shown or item not in info:
                continue
            if name:
                info[info.index(item)] = own_copy(item, rule, name=name, text=text)
            elif text:
                self.add_error("texts", f"Give “{rule.name}” a title, or empty its wording too.")
            else:
                info.remove(item)
        name, text = self.cleaned_data["new_rule"], self.cleaned_data["new_text"]
        if name:
            info.append(Info(id=new_id(), kind="rule", name=name, text=text))
        elif text:
            self.add_error("new_rule", "Give the new rule a title.")
        return replace(record, info=tuple(info))
