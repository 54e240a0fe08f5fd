"""Forms that several pages share."""

import secrets
from typing import Any

from django import forms

from armybuilder.common.forms import ref_field
from armybuilder.common.number_fields import LimitField, WholeNumberField
from armybuilder.common.views import HtmxRequest
from armybuilder.lists.collection import MAX_OWNED, set_owned
from armybuilder.lists.store import Saved
from rules.army.model import MAX_NAME_LENGTH
from rules.catalogue.army_rules import AllyRule
from rules.catalogue.game import Game


class NewListForm(forms.Form):
    faction = forms.ChoiceField(error_messages={"invalid_choice": "This game has no such faction."})
    name = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)
    limit = LimitField()

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["faction"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(head.key, head.name) for head in game.factions]
        # A faction that can take allies makes a better start than one that is an ally.
        hosts = tuple(
            h for rule in game.rules.rules if isinstance(rule, AllyRule) for h in rule.hosts
        )
        field.initial = next((h.key for h in game.factions if game.is_among(h.key, hosts)), None)


class VersionForm(forms.Form):
    version = forms.IntegerField(label="version", min_value=1)


class EditStamp(VersionForm):
    """What every edit carries: the version that it was made on, and a key for retries."""

    key = forms.CharField(label="edit key", max_length=100)
    tab = forms.CharField(label="tab", max_length=32, required=False)


def tab_of(request: HtmxRequest) -> str:
    """A page load starts a new tab, whose later requests say so."""
    known = (request.POST or request.GET).get("tab", "") if request.htmx else ""
    return known if known.isalnum() and len(known) <= 32 else secrets.token_hex(8)


class OwnershipForm(forms.Form):
    """A `count`, or else `owned`: no for none of it, and yes to take it out of the collection."""

    entry = forms.CharField(label="unit or detachment", max_length=500, strip=False)
    name = ref_field("name")
    count = WholeNumberField(label="number", required=False, min_value=0, max_value=MAX_OWNED)
    owned = forms.TypedChoiceField(
        label="answer", required=False, choices=[(0, 0), (1, 1)], coerce=int, empty_value=None
    )

    def save(self, saved: Saved) -> str:
        """Says what it has done."""
        entry, name, count = (self.cleaned_data[field] for field in ("entry", "name", "count"))
        if count is None and self.cleaned_data["owned"] == 0:
            count = 0
        set_owned(saved, {entry: (name, count)})
        if count is None:
            return f"Your collection no longer says how many {name} you own"
        return f"You own {count} × {name}" if count else f"You own no {name}"
