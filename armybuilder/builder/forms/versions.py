"""The changes that are no single edit: each puts another whole list in this one's place."""

import msgspec
from django import forms
from django.core import signing

from armybuilder.builder.forms.base import ChangeForm
from armybuilder.common.forms import ref_field
from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists import store
from armybuilder.lists.models import Kind
from armybuilder.lists.store import Change, Saved
from armybuilder.presenters.proposals import PROPOSAL_SALT
from rules.editing.applying import apply_all
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.planner import Move
from rules.tree.report import json_number
from rules.upgrade import upgrade


class Undo(ChangeForm):
    def change(self, saved: Saved) -> Change:
        return store.undo(saved)


class Redo(ChangeForm):
    def change(self, saved: Saved) -> Change:
        return store.redo(saved)


class Restore(ChangeForm):
    number = forms.IntegerField(label="version", min_value=1)

    def change(self, saved: Saved) -> Change:
        return store.restore(saved, self.cleaned_data["number"])


class Upgrade(ChangeForm):
    """To the release that was previewed, even if another has been published since."""

    release = ref_field("release")

    def change(self, saved: Saved) -> Change:
        release = self.cleaned_data["release"]
        published = Release.objects.filter(game__slug=saved.army.game, number__isnull=False)
        number = published.filter(pk=release).values_list("number", flat=True).first()
        if number is None:
            raise InputError(f"{saved.game.info.name} has no such release.")
        is_new = release != saved.game.release
        army = upgrade(saved.report, open_release(release)).army if is_new else saved.army
        return Change(army, Kind.UPGRADE, f"Updated to release {number}", release=release)


class ApplyProposal(ChangeForm):
    proposal = forms.CharField(label="proposal")

    def change(self, saved: Saved) -> Change:
        try:
            promise = signing.loads(self.cleaned_data["proposal"], salt=PROPOSAL_SALT)
        except signing.BadSignature:
            raise InputError("That proposal is damaged. Ask the planner again.") from None
        if promise["list"] != saved.army_list.pk:
            raise InputError("That proposal was made for another list.")
        if promise["version"] != saved.version.number:
            raise InputError(
                "The list has changed since that proposal was made. Ask the planner again."
            )
        army = apply_all(saved.army, saved.game, msgspec.convert(promise["moves"], list[Move]))
        report = evaluate(army, saved.game)
        points, problems = json_number(report.points), len(report.open_errors)
        if (points, problems) != (promise["points"], promise["open_problems"]):
            raise InputError("That proposal no longer gives the list that it showed. Ask again.")
        return Change(army, Kind.PROPOSAL, promise["summary"])
