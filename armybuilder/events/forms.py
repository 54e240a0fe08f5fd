from itertools import groupby
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from armybuilder.common.number_fields import WholeNumberField
from armybuilder.events.submissions import Batch
from armybuilder.games.models import Release
from armybuilder.games.releases import current_games
from rules.army.model import MAX_LIMIT, MAX_NAME_LENGTH
from rules.errors import InputError


def release_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """Each game with its published releases, the current one first."""
    rows = Release.objects.exclude(number=None).order_by("game_id", "-number")
    rows_by_game = groupby(rows.values_list("game_id", "pk", "number", "created"), lambda r: r[0])
    releases = {game: list(group) for game, group in rows_by_game}
    choices = []
    for game in (game for game in current_games() if not game.hidden):
        current = game.current_release_id
        options = []
        for _, key, number, day in sorted(releases[game.pk], key=lambda row: row[1] != current):
            when = "current" if key == current else f"{day:%d %b %Y}"
            options.append((key, f"{game.name}, release {number} ({when})"))
        choices.append((game.name, options))
    return choices


class EventForm(forms.Form):
    name = forms.CharField(label="Name of the event", max_length=MAX_NAME_LENGTH, required=False)
    release = forms.ChoiceField(
        label="Game and release",
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a game and release."),
    )
    limit = WholeNumberField(label="Points limit", min_value=1, max_value=MAX_LIMIT)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["release"].choices = [("", "Choose…"), *release_choices()]  # type: ignore[attr-defined]


def read_batch(text: str, uploads: "list[UploadedFile[bytes]]") -> Batch:
    if not (uploads or text.strip()):
        raise InputError("Choose some files, or paste links or lists.")
    return Batch(text, [(upload.name or "A file", upload.read()) for upload in uploads])
