"""The form for one kind of rule, made from the fields of its record."""

from collections import defaultdict
from functools import cache
from typing import Any, ClassVar, get_args

import msgspec
from django.core.exceptions import ValidationError
from msgspec.inspect import VarTupleType, type_info

from armybuilder.editor.admin.army_rules.fields import (
    FACTION_FIELDS,
    TRAIT_FIELDS,
    RowsField,
    form_field,
)
from armybuilder.editor.admin.army_rules.kinds import COMMON, KINDS
from armybuilder.editor.admin.army_rules.spelling import slips
from armybuilder.editor.admin.fields import choices
from armybuilder.editor.admin.records import RecordForm, checked
from armybuilder.games.models import ArmyRule, Entry, Faction
from rules.caching import cached_property
from rules.catalogue.army_rules import AnyRule, TermsRule, TextRule
from rules.catalogue.packs import usual_fields
from rules.catalogue.release import to_plain
from rules.catalogue.rule_base import Rule
from rules.errors import FieldError
from rules.formats.text.write import STYLES
from rules.words import fold

_RECORDS: dict[str, type[Rule]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyRule)}
# A game's words hold for all of its factions.
_GAME_WIDE = (TermsRule, TextRule)


@cache
def _own_fields(kind: str) -> dict[str, msgspec.structs.FieldInfo]:
    """Those that are no column of the row."""
    left_out = ["id", *ArmyRule.columns]
    if _RECORDS[kind] in _GAME_WIDE:
        left_out.append("factions")
    fields = msgspec.structs.fields(_RECORDS[kind])
    return {field.name: field for field in fields if field.name not in left_out}


class RuleForm(RecordForm):
    kind: ClassVar[str]

    def stored_record(self) -> Any:
        if self.instance.pk:
            return self.instance.record()
        blanks: dict[str, Any] = {
            name: () if isinstance(type_info(field.type), VarTupleType) else ""
            for name, field in _own_fields(self.kind).items()
            if field.required
        }
        blanks.update(usual_fields(self.kind))
        return _RECORDS[self.kind](id=self.instance.data_id, name="", **blanks)

    def load(self, record: Rule) -> None:
        super().load(record)
        for name in _own_fields(self.kind):
            field = self.fields[name]
            value = self.initial[name] = to_plain(getattr(record, name))
            current = value if isinstance(value, list) else [value]
            blank = [] if current is value else [("", "Choose one" if field.required else "None")]
            if isinstance(field, RowsField):
                used = [row.get(key, "") for row in value for key in ("trait", "capacity", "load")]
                field.offer(name, [("", "Choose one"), *self._grouped(self._traits, used)])
            elif name in FACTION_FIELDS:
                self.offer(name, _faction_choices(self._factions, current), value)
            elif name in TRAIT_FIELDS:
                self.offer(name, blank + self._grouped(self._traits, current), value)
            elif name == "styles":
                titles = {key: style.title for key, style in STYLES.items()}
                self.offer(name, choices(titles, current), value)
            elif name == "option":
                shared = Entry.objects.filter(faction__game=self.scope.game, shared=True)
                rows = list(shared.values_list("faction", "data_id", "name"))
                self.offer(name, blank + self._grouped(rows, current), value)
        if "rolls" in self.fields:
            turn = str(self["first_turn"].value())
            first_turn = int(turn) if turn.isdecimal() and len(turn) < 3 else 1
            self.fields["rolls"].widget.first_turn = first_turn

    @cached_property
    def _factions(self) -> list[Faction]:
        factions = self.scope.game.factions.only("key", "name", "is_system", "library", "game")
        return list(factions.order_by("-is_system", "name"))

    @cached_property
    def _traits(self) -> list[tuple[Any, str, str]]:
        return list(self.scope.game.traits.values_list("faction", "data_id", "name"))

    def _grouped(self, rows: list[tuple[Any, str, str]], current: list[str]) -> list[Any]:
        """Ids and names under their faction's name, and then those in use that dangle."""
        groups = defaultdict(list)
        names = {key: (faction, name) for faction, key, name in rows}
        for key, (faction, name) in sorted(names.items(), key=lambda item: fold(item[1][1])):
            groups[faction].append((key, name or key))
        titles = {None: "Army rules"} | {faction.pk: str(faction) for faction in self._factions}
        missing = choices({}, (key for key in current if key not in names))
        return [*((title, groups[pk]) for pk, title in titles.items() if pk in groups), *missing]

    def store(self, record: Any) -> Any:
        changes = {}
        for name, field in _own_fields(self.kind).items():
            if self.changed(name) or not self.instance.pk:
                try:
                    changes[name] = checked(self.cleaned_data[name], field.type)
                except ValidationError as error:
                    self.add_error(name, error)
        # All at once, since a rule may check one of its fields against another.
        try:
            record = _RECORDS[self.kind](**msgspec.structs.asdict(record) | changes)
        except FieldError as error:
            labels = (f"“{self.fields[name].label}”" for name in error.fields)
            self.add_error(error.fields[0], f"{error.template.format(*labels)}.")
        for name, slip in slips(self.before, record, self.scope.game):
            self.add_error(name, slip)
        if getattr(record, "min", 0) > getattr(record, "max", 0):
            self.add_error("max", "This is less than the minimum.")
        who = {"trait", "allies"}
        asks_who = who <= self.fields.keys() and who & changes.keys()
        if asks_who and not (self.errors or record.trait or record.allies):
            self.add_error("trait", "Choose a trait or an allied faction, or nobody follows it.")
        return record


def _faction_choices(factions: list[Faction], current: list[str]) -> list[tuple[str, str]]:
    """A rule names a faction by its key or by its name, and goes on doing so."""
    spelling = {fold(name): name for name in current}
    names = {
        faction.key
        if faction.key in current
        else spelling.get(fold(faction.name), faction.key): faction.name
        for faction in factions
        if not (faction.library or faction.is_system)
    }
    return choices(names, current)


@cache
def form_for(kind: str) -> type[RuleForm]:
    words = COMMON | {name: w for group in KINDS[kind].groups.values() for name, w in group.items()}
    fields = {
        name: form_field(field, words[name], name in usual_fields(kind))
        for name, field in _own_fields(kind).items()
    }
    return type("RuleForm", (RuleForm,), {"kind": kind, **fields})
