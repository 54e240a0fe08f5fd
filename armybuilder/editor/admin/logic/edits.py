"""What a request to the logic page asks for: to add, edit, remove or move one part."""

from typing import Any, NamedTuple

from django.http import QueryDict

from armybuilder.editor.admin.logic import outline
from armybuilder.editor.admin.logic.modifier_form import ModifierForm
from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.logic.part_form import PartForm
from armybuilder.editor.admin.logic.paths import join, part_at, spliced, split, walk
from armybuilder.editor.admin.logic.query_forms import (
    ConditionForm,
    GroupForm,
    LimitForm,
    RepeatForm,
)
from armybuilder.games.models import Entry
from rules.caching import cached_property
from rules.catalogue.data import Named
from rules.catalogue.logic import Limit, Modifier, Repeat

# Far more than real data has, and far less than would overflow the stack.
_MAX_DEPTH = 20


class EditOutcome(NamedTuple):
    record: Any
    summary: str
    # The part to show afterwards.
    path: str


class Edit:
    verb = ""
    form: PartForm | None = None

    def __init__(self, owner: Owner, path: str) -> None:
        self.owner, self.path = owner, path
        self.part = part_at(owner.record, path)

    def outcome(self) -> EditOutcome:
        raise NotImplementedError

    @property
    def noun(self) -> str:
        return outline.noun(self.part)

    def describe(self, part: Any) -> str:
        return f"“{outline.describe(self.owner, part, self.path)}”"

    def form_for(self, part: Any, data: QueryDict | None, new: bool) -> PartForm | None:
        if isinstance(part, Modifier):
            if outline.is_group(part):
                return None
            holder = outline.holder_of(self.owner, self.path)
            return ModifierForm(self.owner, part, data, new=new, holder=holder)
        kinds: dict[type, type[PartForm]] = {Limit: LimitForm, Repeat: RepeatForm}
        kind = GroupForm if outline.is_group(part) else kinds.get(type(part), ConditionForm)
        return kind(self.owner, part, data, new=new)


class Add(Edit):
    verb = "add"

    def __init__(
        self, owner: Owner, path: str, addition: outline.Addition, data: QueryDict | None
    ) -> None:
        super().__init__(owner, path)
        self.addition = addition
        self._blank = outline.blank(addition, owner)
        self.form = self.form_for(self._blank, data, new=True)

    def outcome(self) -> EditOutcome:
        part, branch = self.form.result if self.form else self._blank, self.addition.branch
        path = join(self.path, branch, len(getattr(self.part, branch)))
        what = self.addition.noun
        if not outline.is_group(part):
            what = f"the {outline.noun(part)} {self.describe(part)}"
        return EditOutcome(spliced(self.owner.record, path, (part,)), f"Added {what}.", path)


class Change(Edit):
    verb = "edit"

    def __init__(self, owner: Owner, path: str, data: QueryDict | None) -> None:
        super().__init__(owner, path)
        self.form = self.form_for(self.part, data, new=False)

    def outcome(self) -> EditOutcome:
        part = self.form.result if self.form else self.part
        before, after = self.describe(self.part), self.describe(part)
        change = f"the settings of {before}" if before == after else f"{before} to {after}"
        record = spliced(self.owner.record, self.path, (part,))
        return EditOutcome(record, f"Changed {change}.", self.path)


class Remove(Edit):
    verb = "remove"

    def _changing_it(self, record: Any) -> list[tuple[str, Modifier]]:
        """The modifiers in a record that have no use without this part."""
        if not isinstance(self.part, Limit):
            return []
        if sum(limit.id == self.part.id for limit in self.owner.limits) > 1:
            return []
        parts = walk(record)
        return [(at, p) for at, p in parts if isinstance(p, Modifier) and p.field == self.part.id]

    def dependants(self) -> list[str]:
        found = self._changing_it(self.owner.record)
        return [outline.describe(self.owner, modifier, path) for path, modifier in found]

    @cached_property
    def links(self) -> list[Owner]:
        """Links to the owner whose own modifiers change the limit."""
        row = self.owner.row
        if self.owner.kind != "entry" or not isinstance(self.part, Limit):
            return []
        links = Entry.objects.filter(faction__game=self.owner.game, target=row.data_id)
        return [Owner(x) for x in links.exclude(modifiers=[]) if self._changing_it(x.record())]

    def outcome(self) -> EditOutcome:
        record = self.owner.record
        dependants = self._changing_it(record)
        for path, _ in reversed(dependants):
            record = spliced(record, path, ())
        also = ", and the modifiers that changed it" if dependants else ""
        summary = f"Removed the {self.noun} {self.describe(self.part)}{also}."
        return EditOutcome(spliced(record, self.path, ()), summary, split(self.path)[0])


class Swap(Edit):
    """Moves a part past its neighbour."""

    def __init__(self, owner: Owner, path: str, other: str) -> None:
        super().__init__(owner, path)
        self._other = other

    def outcome(self) -> EditOutcome:
        record = self.owner.record
        swapped = spliced(record, self.path, (part_at(record, self._other),))
        summary = f"Moved the {self.noun} {self.describe(self.part)}."
        return EditOutcome(spliced(swapped, self._other, (self.part,)), summary, self._other)


def asked_for(owner: Owner, query: QueryDict, data: QueryDict | None) -> Edit | None:
    """None when the request names nothing that is there."""
    parts = dict(walk(owner.record))
    logic = {path for path, part in parts.items() if not isinstance(part, Named)}
    if (path := query.get("to", "")) in parts and path.count(".") < 2 * _MAX_DEPTH:
        for addition in outline.additions(parts[path]):
            if addition.name == query.get("add"):
                return Add(owner, path, addition, data)
    if (path := query.get("edit", "")) in logic:
        return Change(owner, path, data)
    if (path := query.get("remove", "")) in logic:
        return Remove(owner, path)
    for direction, step in (("up", -1), ("down", 1)):
        if data and (path := data.get(direction, "")) in logic:
            around, branch, place = split(path)
            if (other := join(around, branch, place + step)) in logic:
                return Swap(owner, path, other)
    return None
