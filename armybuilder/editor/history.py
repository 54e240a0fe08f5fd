"""Who changed what in a draft."""

from django.db.models import Model
from django.http import HttpRequest

from armybuilder.games.models import DraftEdit, Game


def kind_of(row: Model) -> str:
    """A unit and an option are both an "entry"."""
    return str((row._meta.concrete_model or row)._meta.model_name)


def log_change(
    request: HttpRequest, game: Game, subject: str, summary: str, row: Model | None = None
) -> None:
    """`subject` names what was changed, and `summary` says how, one change to a line."""
    DraftEdit.objects.create(
        game=game,
        user_id=request.user.pk,
        editor=request.user.get_username(),
        kind=kind_of(row) if row else "",
        row=row.pk if row else None,
        subject=subject,
        summary=summary,
    )
