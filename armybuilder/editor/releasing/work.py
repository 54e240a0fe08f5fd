"""The jobs that change a game. Each gives a sentence that says what it did."""

from django.contrib.auth.models import User
from django.db import transaction

from armybuilder.editor.job_pages import game_of_job
from armybuilder.games.models import DraftEdit, Game
from armybuilder.games.publishing import freeze_draft, make_current, publish, reset_draft
from armybuilder.jobs.running import Reporter
from rules.errors import InputError

PUBLISH, RESTORE, DISCARD = "publish", "restore", "discard"


def log(game: Game, user: int, subject: str, summary: str) -> None:
    editor = User.objects.filter(pk=user).first()
    name = editor.get_username() if editor else ""
    DraftEdit.objects.create(game=game, user=editor, editor=name, subject=subject, summary=summary)


def act_on_review(
    report: Reporter, game_pk: int, user: int, action: str, release: str, current: str, note: str
) -> str:
    """`release` and `current` are as the review found them. It is refused if they have moved."""
    row = game_of_job(game_pk)
    if action != DISCARD and row.current_release_id == release:
        return f"{row.current_release} is already current."
    if (row.current_release_id or "") != current:
        raise InputError("Another release has become current since this review. Review it again.")
    if action == PUBLISH:
        done = f"Published {publish(row, note, release, report)}."
    elif action == RESTORE:
        done = f"{make_current(row, row.releases.get(pk=release))} is current again."
    elif _discard(row, release, report):
        done = f"Discarded the draft’s changes. It is now the same as {row.current_release}."
    else:
        raise InputError("The draft has been edited since this review. Review it again.")
    log(row, user, "The whole game", done)
    return done


def _discard(game: Game, reviewed: str, report: Reporter) -> bool:
    """False if the draft is not the `reviewed` one."""
    freeze_draft(game, report)  # the slow reading, before anyone has to wait for the lock
    with transaction.atomic():
        Game.objects.select_for_update().only("pk").get(pk=game.pk)
        if freeze_draft(game).pk != reviewed or not game.current_release:
            return False
        reset_draft(game, game.current_release, report)
    return True
