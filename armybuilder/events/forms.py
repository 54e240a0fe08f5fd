from datetime import datetime
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from armybuilder.common.number_fields import WholeNumberField
from armybuilder.events.room import MAX_TEXT
from armybuilder.events.submissions import Batch
from armybuilder.games.models import Release
from armybuilder.games.releases import current_games
from rules.army.model import MAX_LIMIT, MAX_NAME_LENGTH, MAX_NOTES_LENGTH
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


class _TimedForm(forms.Form):
    """A time is typed in the zone that a script has put in `zone`, and else in the site's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def full_clean(self) -> None:
        try:
            zone = ZoneInfo(self.data.get("zone") or settings.TIME_ZONE)
        except (KeyError, ValueError, OSError):
            raise InputError("This site does not know your browser's time zone.") from None
        with timezone.override(zone):
            super().full_clean()


class _MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M")

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        if isinstance(value, datetime):
            attrs = {**attrs, "data-moment": timezone.make_aware(value).isoformat()}
        return super().get_context(name, value, attrs)


def _moment(label: str) -> forms.DateTimeField:
    def check_year(when: datetime) -> None:
        if not 2000 <= when.year <= 2999:
            raise forms.ValidationError("Check the year.")

    return forms.DateTimeField(
        label=label, required=False, widget=_MomentInput(), validators=[check_year]
    )


def _lines(label: str, most: int) -> forms.CharField:
    box = forms.Textarea({"rows": 3})
    return forms.CharField(label=label, max_length=most, required=False, widget=box)


class DetailsForm(_TimedForm):
    name = forms.CharField(label="Name of the event", max_length=MAX_NAME_LENGTH, required=False)
    limit = WholeNumberField(label="Points limit", min_value=1, max_value=MAX_LIMIT)
    deadline = _moment("Deadline")
    notes = _lines("Notes for players", MAX_NOTES_LENGTH)
    expected = _lines("Who is coming, one name to a line", MAX_TEXT)


class EventForm(DetailsForm):
    release = forms.ChoiceField(
        label="Game and release",
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a game and release."),
    )
    field_order = ["name", "release"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["release"].choices = [("", "Choose…"), *release_choices()]  # type: ignore[attr-defined]


class ExtensionForm(_TimedForm):
    until = _moment("Their own deadline")


def read_batch(text: str, uploads: "list[UploadedFile[bytes]]") -> Batch:
    if not (uploads or text.strip()):
        raise InputError("Choose some files, or paste links or lists.")
    return Batch(text, [(upload.name or "A file", upload.read()) for upload in uploads])
