"""The jobs that change a game. Each gives a sentence that says what it did."""

from django.contrib.auth.models import User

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
    report: Reporter, game: int, user: int, action: str, release: str, current: str, note: str
) -> str:
    """`release` and `current` are as the review found them. It is refused if they have moved."""
    row = Game.objects.get(pk=game)
    if action != DISCARD and row.current_release_id == release:
        return f"{row.current_release} is already current."
    if (row.current_release_id or "") != current:
        raise InputError("Another release has become current since this review. Review it again.")
    if action == PUBLISH:
        done = f"Published {publish(row, note, release, report)}."
    elif action == RESTORE:
        done = f"{make_current(row, row.releases.get(pk=release))} is current again."
    elif row.current_release and freeze_draft(row, report).pk == release:
        reset_draft(row, row.current_release, report)
        done = f"Discarded the draft’s changes. It is now the same as {row.current_release}."
    else:
        raise InputError("The draft has been edited since this review. Review it again.")
    log(row, user, "The whole game", done)
    return done
