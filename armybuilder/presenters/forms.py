"""Forms that several pages share."""

import secrets
from typing import Any

from django import forms

from armybuilder.common.forms import ref_field, switch_field
from armybuilder.common.number_fields import LimitField
from armybuilder.common.views import HtmxRequest
from armybuilder.lists.models import Exclusion
from armybuilder.lists.ownership import MAX_EXCLUSIONS, TOO_MANY, exclusions
from armybuilder.lists.store import Saved
from rules.army.model import MAX_NAME_LENGTH
from rules.catalogue.army_rules import AllyRule
from rules.catalogue.game import Game
from rules.errors import InputError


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
    entry = forms.CharField(label="unit or detachment", max_length=500, strip=False)
    name = ref_field("name")
    owned = switch_field("answer")

    def save(self, saved: Saved) -> str:
        """Says what it has done."""
        entry, name = self.cleaned_data["entry"], self.cleaned_data["name"]
        if self.cleaned_data["owned"]:
            exclusions(saved).filter(entry=entry).delete()
            return f"The planner may add {name} again"
        if exclusions(saved).count() >= MAX_EXCLUSIONS:
            raise InputError(TOO_MANY)
        Exclusion.objects.get_or_create(
            player_id=saved.army_list.owner_id,
            game=saved.army.game,
            entry=entry,
            defaults={"name": name},
        )
        return f"The planner will not add {name} to your lists"
