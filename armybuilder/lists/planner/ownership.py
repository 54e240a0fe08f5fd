"""What a player does not own. It holds for all their lists of one game, and is in none of them."""

from django import forms
from django.db.models import QuerySet

from armybuilder.lists.forms import ref_field
from armybuilder.lists.models import Exclusion
from armybuilder.lists.store import Saved
from rules.errors import InputError
from rules.planner import Wishes

MAX_EXCLUSIONS = 2_000
TOO_MANY = f"At most {MAX_EXCLUSIONS:,} things in one game can be marked as not owned."


def exclusions(saved: Saved) -> QuerySet[Exclusion]:
    mine = Exclusion.objects.filter(player=saved.army_list.owner_id, game=saved.army.game)
    return mine.order_by("name", "pk")


def not_owned(saved: Saved) -> frozenset[str]:
    return frozenset(exclusions(saved).order_by().values_list("entry", flat=True))


def wishes(saved: Saved) -> Wishes:
    return Wishes(excluded=not_owned(saved), keep_waived=True)


class OwnershipForm(forms.Form):
    entry = forms.CharField(label="unit or detachment", max_length=500, strip=False)
    name = ref_field("name")
    owned = forms.TypedChoiceField(label="answer", choices=[("0", "no"), ("1", "yes")], coerce=int)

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
