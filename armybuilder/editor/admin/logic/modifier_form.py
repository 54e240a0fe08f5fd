"""The form for what a modifier changes, and how."""

from typing import Any

from msgspec.structs import replace

from armybuilder.common.number_fields import WholeNumberField
from armybuilder.editor.admin.fields import TextField
from armybuilder.editor.admin.logic.part_form import PartForm, select
from rules.catalogue.data import Info
from rules.catalogue.effects import Reach
from rules.catalogue.logic import Modifier
from rules.numbers import parse_number, plain
from rules.typed_numbers import TwoReadingsError, read_number

# Each way of changing, with the sorts of field that it fits.
_WAYS = {
    "increment": ("Goes up by", "number stat"),
    "decrement": ("Goes down by", "number stat"),
    "set": ("Becomes", "number stat text"),
    "multiply": ("Is multiplied by", "number stat"),
    "divide": ("Is divided by", "number stat"),
    "floor": ("Is at least", "number stat"),
    "ceil": ("Is at most", "number stat"),
    "append": ("Ends in", "text stat"),
    "prepend": ("Starts with", "text stat"),
    "replace": ("Has a part replaced by", "text stat"),
    "add": ("Gains the trait", "trait"),
    "remove": ("Loses the trait", "trait"),
    "set-primary": ("Moves to the slot", "trait"),
    "unset-primary": ("Leaves the slot", "trait"),
    "modulo": ("Becomes its remainder after division by", "number stat"),
    "power": ("Is raised to the power of", "number stat"),
    "exponent": ("Is multiplied, once for each repeat, by", "number stat"),
    "triangular": ("Goes up by one more step at each repeat, in steps of", "number stat"),
    "cumulative-add": ("Goes up, at each repeat, by", "number stat"),
    "cumulative-multiply": ("Is multiplied, at each repeat, by", "number stat"),
    "cumulative-power": ("Is raised, at each repeat, to the power of", "number stat"),
}
# For these sorts of field there is one way only, and the form does not ask.
_ONLY_WAY = {"flag": "set", "message": "add"}
_VALUE_FIELDS = {"flag": "hidden", "trait": "trait"}
_MESSAGES = [
    ("error", "An error, which makes the list illegal"),
    ("warning", "A warning"),
    ("info", "A note"),
]
_REACHES = [
    ("", "That alone"),
    ("entries", "What is directly in it"),
    ("entries.recursive", "All that is in it"),
    ("self.entries", "That, and what is directly in it"),
    ("self.entries.recursive", "That, and all that is in it"),
    ("self.entries.forces.recursive", "That, and all in it and in its detachments"),
    ("self.group.recursive", "That, and all in its attached unit"),
]
# A select cannot tell an empty text from no answer, so each is in brackets.
_JOINS = [("", "A space"), ("[, ]", "A comma"), ("[]", "Nothing")]


def _steps(reach: Reach) -> str:
    beyond = {
        "group": reach.attached,
        "associations": reach.partners,
        "entries": reach.entries,
        "forces": reach.detachments,
    }
    steps = {"self": reach.itself and any(beyond.values()), **beyond, "recursive": reach.recursive}
    return ".".join(name for name, is_taken in steps.items() if is_taken)


class ModifierForm(PartForm):
    field = select("What changes")
    type = select("How", required=False)
    value = TextField(label="Value", required=False)
    hidden = select("It is", required=False)
    trait = select("Trait", required=False)
    arg = TextField(label="The part to replace", required=False, strip=False)
    join = select("Joined with", required=False)
    position = WholeNumberField(
        label="Which number in the stat",
        help_text="In D6+3, 1 is the 6, and 2 or -1 is the 3.",
        min_value=-99,
        max_value=99,
        required=False,
    )
    scope = select("Applies to", required=False)
    reach = select("Reaching", required=False)
    only = select("But only to", required=False)

    rare = ("join", "position", "scope", "reach", "only")
    shown_for = {
        "type": "field number stat text trait",
        "value": "field number stat text message",
        "hidden": "field flag",
        "trait": "field trait",
        "arg": "type replace",
        "join": "type append prepend",
        "position": "field stat",
    }
    part: Modifier

    def __init__(self, *args: Any, holder: Any, **kwargs: Any) -> None:
        """`holder` is the entry, or the profile or rule in it, that the modifier belongs to."""
        self._on_info = isinstance(holder, Info)
        super().__init__(*args, **kwargs)

    def load(self) -> None:
        modifier, reach = self.part, Reach.parse(self.part.affects)
        self.initial = dict(self.initial) | {
            "hidden": "true" if self.new or modifier.value.lower() == "true" else "false",
            "trait": modifier.value if modifier.field == "category" else "",
            "value": "" if modifier.field in ("category", "hidden") else modifier.value,
            "join": "" if modifier.join is None else f"[{modifier.join}]",
            "position": modifier.position or None,
            "reach": _steps(reach),
            "only": reach.only,
        }
        self._offer_fields()
        self.offer("type", [], [(key, label) for key, (label, _) in _WAYS.items()])
        fits = {key: sorts for key, (_, sorts) in _WAYS.items()}
        fits[modifier.type] = f"{fits.get(modifier.type, '')} {self._sorts[modifier.field]}"
        self.fields["type"].widget.option_attrs = {
            key: {"data-sort": key, "data-for": f"field {sorts}"} for key, sorts in fits.items()
        }
        self.offer("hidden", [], [("true", "Hidden"), ("false", "Shown")])
        self.offer("trait", [], self.choices.traits)
        joins = {str(self.initial["join"]): f"“{modifier.join}”"} | dict(_JOINS)
        self.offer("join", [], list(joins.items()))
        self.offer("scope", self.choices.places(), [("", "The entry that has this modifier")])
        self.offer("reach", [], _REACHES)
        self.offer("only", self.choices.near(), [("", "No restriction")])

    def _offer_fields(self) -> None:
        owner, points = self.owner, self.owner.scope.points_id
        prices = [
            (kind.id, "Its price" if kind.id == points else f"Its price in {kind.name}")
            for kind in owner.scope.cost_types
        ]
        limits = [(limit.id, owner.sentences.limit(limit).rstrip(".")) for limit in owner.limits]
        texts = [("name", "Its name"), ("annotation", "The note after its name")]
        shown = ("Availability", "flag", [("hidden", "Whether it is hidden")])
        stats = ("Stats", "stat", self.choices.stats())
        if self._on_info:
            groups = [shown, ("Text", "text", [*texts, ("description", "Its text")]), stats]
        else:
            start = [("defaultAmount", "Its starting number")] if owner.kind == "entry" else []
            is_choice = owner.kind in ("entry", "detachment")
            groups = [
                ("Prices", "number", prices if is_choice else []),
                shown,
                ("Its limits", "number", limits + start),
                ("Traits", "trait", [("category", "Its traits or its slot")] if is_choice else []),
                ("Text", "text", texts),
                ("Messages", "message", _MESSAGES),
                stats,
            ]
        self.offer("field", [(title, options) for title, _, options in groups])
        # A field that is not offered may be of any sort, and "stat" allows the most.
        self._sorts = {self.part.field: "trait" if self.part.field == "category" else "stat"}
        self._sorts |= {key: sort for _, sort, options in groups for key, _ in options}
        self.sort("field", self._sorts)

    def store(self) -> Modifier:
        data, modifier = self.cleaned_data, self.part
        sort = self._sorts[data["field"]]
        source = _VALUE_FIELDS.get(sort, "value")
        if self.changed("field", "type", source):
            way = _ONLY_WAY.get(sort, data["type"])
            modifier = replace(modifier, field=data["field"], type=way, value=data[source])
            modifier = self._checked(modifier, sort, source)
        changes: dict[str, Any] = {
            "arg": data.get("arg", ""),
            "join": data["join"][1:-1] if data["join"] else None,
            "position": data["position"] or 0,
            "scope": data["scope"],
        }
        modifier = replace(modifier, **{k: v for k, v in changes.items() if self.changed(k)})
        if self.changed("position") and modifier.position:
            modifier = replace(modifier, every_position=False)
        if self.changed("field", "reach", "only"):
            modifier = replace(modifier, affects=self._affects(sort))
        return modifier

    def _checked(self, modifier: Modifier, sort: str, source: str) -> Modifier:
        way = modifier.type
        fitting = [key for key, (_, sorts) in _WAYS.items() if sort in sorts.split()]
        if sort not in _ONLY_WAY and way not in fitting and self.changed("field", "type"):
            names = ", ".join(f"“{_WAYS[key][0]}”" for key in fitting[:4])
            self.add_error("type", f"That does not fit what changes. These do: {names}.")
        elif sort == "number" or _WAYS.get(way, ("", ""))[1] == "number stat":
            read = read_number if self.changed("value") else parse_number
            try:
                number = read(modifier.value)
            except TwoReadingsError as error:
                self.add_error("value", str(error))
                return modifier
            if number is None:
                self.add_error("value", "Enter a number, such as 15 or 7.5.")
            elif way in ("divide", "modulo") and not number:
                self.add_error("value", "Nothing can be divided by 0.")
            else:
                return replace(modifier, value=plain(number))
        elif not modifier.value and way != "replace" and (way, sort) != ("set", "stat"):
            self.add_error(source, "Choose a trait." if sort == "trait" else "Enter the text.")
        return modifier

    def _affects(self, sort: str) -> str:
        """A stat is changed on stat lines, so an entry's modifier has to reach for those."""
        profiles = Reach.parse(self.part.affects).profiles
        if self.changed("field"):
            keeps = sort in ("text", "flag") and self._sorts[self.part.field] != "stat"
            profiles = "" if sort == "stat" and not self._on_info else profiles if keeps else None
        tail = () if profiles is None else ("profiles", profiles)
        return ".".join(
            filter(None, (self.cleaned_data["reach"], self.cleaned_data["only"], *tail))
        )
