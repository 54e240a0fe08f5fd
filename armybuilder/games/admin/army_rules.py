"""Army rules and arrival rules. Each kind's form is made from the fields of its record."""

import re
from functools import cache
from typing import Any, ClassVar, get_args

import msgspec
from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from armybuilder.games.admin.fields import JsonField, LinesField, TextField, choices
from armybuilder.games.admin.pages import GameFilter, RowAdmin
from armybuilder.games.admin.records import RecordForm, checked
from armybuilder.games.models import ArmyRule, Entry, Faction
from rules.catalogue.army_rules import AnyRule, Rule
from rules.catalogue.release import to_plain
from rules.words import fold

_KINDS: dict[str, type[Rule]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyRule)}
_TITLES = {
    "tag": "Give traits to units by name",
    "leader": "Leader",
    "allies": "Allies",
    "transport": "Transports",
    "joining": "Joining units",
    "weapons": "An option that is always there",
    "reserve": "Arrival from reserve",
    "possession": "Possession",
    "placement": "Placement on a marker that scatters",
    "entry": "Entry by a table edge or by teleport",
    "vanishing": "Vanishing from the table",
    "restriction": "What a trait forbids",
    "shooting": "Shooting",
}
_TRAIT_FIELDS = (
    *("trait", "traits", "stand_in", "barred", "carrier"),
    *("character", "solitary", "attached", "host", "melee", "teleport"),
    *("stationary", "into_combat", "tracking", "artillery", "boost"),
)
_FACTION_FIELDS = ("factions", "allies", "hosts")
_HELP = {
    "factions": "The factions whose lists it applies to. With none chosen, it applies to all.",
    "readings": "Your choices where the rules are unclear, one to a line. Players see them.",
    "units": "Names, one to a line.",
    "options": "Names, one to a line.",
    "title": "What messages call a leader, such as General.",
    "stand_in": "A unit with this trait may lead, and conflicts with no other leader.",
    "host_title": "What messages call a host, such as a Space Marine Chapter.",
    "trait_title": "What an ally's trait is called. When set, all allies need the same one.",
    "barred": "What has this trait cannot be an ally.",
    "share": "The most that allies may cost, as a fraction such as 1/3.",
    "base": "What the share is of: the agreed limit, or the points spent.",
    "rolls": "The roll needed in each turn from the first, as in 4, 3, 2. The last one repeats.",
    "noun": "What the battle plan calls all that arrive this way, such as daemons.",
    "phase": "When the roll is made, in a few words.",
    "melee": "The trait of the other weapons for close combat.",
    "marker": "Its diameter.",
    "hit_faces": "On how many faces of a D6 the marker stays where it was set.",
    "dice": "How many D6 are added up for the distance.",
    "measure": 'What distances are in, such as " or cm.',
    "teleport": "What has this trait teleports in.",
    "edges": "How many edges a random one is chosen from.",
    "delay": "How many turns after its arrival it first checks.",
    "whole_unit": "One to a line. They hold when every model in the unit has the trait.",
    "each_model": "One to a line. They hold for any model that has the trait.",
    "aim_stat": "This and the next ten are names of stats, as the game's profiles spell them.",
    "direct_hit": "The type of the profile that one hit of an area uses instead.",
    "long_range": "This and the next three are taken off the roll to hit.",
    "stationary": "What has this trait cannot both move and shoot.",
    "into_combat": "What has this trait may shoot into combat.",
    "stray_roll": "In combat, a hit goes to a friend on this roll or more.",
    "tracking": "What has this trait adds its bonus against a hard target at long range.",
    "artillery": "What has this trait ignores cover, and adds a bonus against a tall target.",
    "boost": "What has this trait may add a bonus after seeing its rolls to hit, at a risk.",
    "boost_value": "The trait counts when it has this value, or none.",
    "astray_faces": "On how many faces of a D6 boosted shots go to a friend.",
    "backfire_faces": "On how many faces of that D6 the shooter's own unit is hit.",
    "holds": 'JSON, as in [{"name": "infantry", "capacity": TRAIT ID, "load": TRAIT ID}].',
    "triggers": 'JSON, as in [{"name": "Khorne", "trait": TRAIT ID, "text": "...", "bonus": 1}].',
}
# Past this many traits in a game, a rule is offered only those of the factions that it names.
_MOST_CHOICES = 400


class _RollsField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        rolls = re.findall(r"[^\s,+]+", super().clean(value))
        if not all(roll.isdecimal() and len(roll) < 3 for roll in rolls):
            raise ValidationError("Enter whole numbers, as in 4, 3, 2.")
        return list(map(int, rolls))


def _form_field(field: msgspec.structs.FieldInfo) -> forms.Field:
    name, shape = field.name, msgspec.inspect.type_info(field.type)
    options: dict[str, Any] = {"required": field.required, "help_text": _HELP.get(name, "")}
    many = isinstance(shape, msgspec.inspect.VarTupleType)
    if name in (*_TRAIT_FIELDS, *_FACTION_FIELDS, "option"):
        if many:
            picker = FilteredSelectMultiple(name, is_stacked=False)
            return forms.MultipleChoiceField(widget=picker, **options)
        return forms.ChoiceField(**options)
    if isinstance(shape, msgspec.inspect.VarTupleType):
        if isinstance(shape.item_type, msgspec.inspect.StrType):
            return LinesField(**options)
        is_rolls = isinstance(shape.item_type, msgspec.inspect.IntType)
        return _RollsField(**options) if is_rolls else JsonField(**options)
    if isinstance(shape, msgspec.inspect.LiteralType):
        values = [(value, value) for value in shape.values]
        return forms.ChoiceField(choices=values, help_text=options["help_text"])
    if isinstance(shape, msgspec.inspect.IntType):
        most = shape.le or 1000
        return forms.IntegerField(
            min_value=shape.ge, max_value=most, help_text=options["help_text"]
        )
    is_text = isinstance(shape, msgspec.inspect.StrType)
    return TextField(**options) if is_text else JsonField(**options)


@cache
def _own_fields(kind: str) -> dict[str, msgspec.structs.FieldInfo]:
    """Those that are no column of the row: the kind's own, and then what all rules have."""
    fields = [
        f for f in msgspec.structs.fields(_KINDS[kind]) if f.name not in ("id", *ArmyRule.columns)
    ]
    return {f.name: f for f in sorted(fields, key=lambda f: f.name in Rule.__struct_fields__)}


class RuleForm(RecordForm):
    kind: ClassVar[str]

    def stored_record(self) -> Any:
        if self.instance.pk:
            return self.instance.record()
        blanks: dict[str, Any] = {
            name: () if get_args(field.type) else ""
            for name, field in _own_fields(self.kind).items()
            if field.required
        }
        return _KINDS[self.kind](id=self.instance.data_id, name="", **blanks)

    def load(self, record: Rule) -> None:
        factions = list(self.scope.game.factions.only("key", "name", "is_system", "library"))
        for name in _own_fields(self.kind):
            value = self.initial[name] = to_plain(getattr(record, name))
            current = value if isinstance(value, list) else [value]
            blank = [] if isinstance(value, list) else [("", "None")]
            if name in _FACTION_FIELDS:
                self.offer(name, _faction_choices(factions, current), value)
            elif name in _TRAIT_FIELDS:
                self.offer(name, blank + choices(self._traits(record, factions), current), value)
            elif name == "option":
                shared = Entry.objects.filter(
                    faction__in=self._named(record, factions), shared=True
                )
                names = dict(shared.order_by("name").values_list("data_id", "name"))
                self.offer(name, blank + choices(names, current), value)

    def _named(self, record: Rule, factions: list[Faction]) -> list[Faction]:
        if self.scope.game.traits.count() <= _MOST_CHOICES:
            return factions
        names = set(map(fold, record.factions))
        return [f for f in factions if f.is_system or names & {fold(f.key), fold(f.name)}]

    def _traits(self, record: Rule, factions: list[Faction]) -> dict[str, str]:
        return self.scope.traits_of(self._named(record, factions))

    def store(self, record: Any) -> Any:
        changes = {}
        for name, field in _own_fields(self.kind).items():
            if self.changed(name) or not self.instance.pk:
                value = self.cleaned_data[name]
                try:
                    changes[name] = checked([] if value is None else value, field.type)
                except ValidationError as error:
                    self.add_error(name, error)
        # All at once, since a rule may check one of its fields against another.
        try:
            record = _KINDS[self.kind](**msgspec.structs.asdict(record) | changes)
        except ValueError as error:
            blamed = str(error).split()[0]
            self.add_error(blamed if blamed in self.fields else None, str(error))
        if getattr(record, "min", 0) > getattr(record, "max", 0):
            self.add_error("max", "This is less than the minimum.")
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
def _form_for(kind: str) -> type[RuleForm]:
    fields = {name: _form_field(field) for name, field in _own_fields(kind).items()}
    return type("RuleForm", (RuleForm,), {"kind": kind, **fields})


@admin.register(ArmyRule)
class ArmyRuleAdmin(RowAdmin):
    owner = game_path = "game"
    list_display = ["name", "kind_title", "game_name"]
    list_filter = [GameFilter]
    ordering = ["game", "position"]
    readonly_fields = ["place", "kind_title"]

    def first_questions(self) -> dict[str, forms.Field]:
        kinds = [(kind, _TITLES.get(kind, kind)) for kind in _KINDS]
        return super().first_questions() | {"kind": forms.ChoiceField(choices=kinds)}

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = _form_for(obj.kind if obj else request.GET["kind"])
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        head = ["place", "kind_title"] if obj else []
        own = _own_fields(obj.kind if obj else request.GET["kind"])
        return [(None, {"fields": [*head, "name", "text", *own, "unverified"]})]

    @admin.display(description="Kind", ordering="kind")
    def kind_title(self, rule: ArmyRule) -> str:
        return _TITLES.get(rule.kind, rule.kind)
