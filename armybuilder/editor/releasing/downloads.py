"""The jobs that download games: at an admin's click, and once a day if an admin has asked."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from armybuilder.editor.releasing.work import log
from armybuilder.games.installing import Result, install, installations, update
from armybuilder.games.library import Repository
from armybuilder.games.models import DailyCheck, DraftEdit, Game
from armybuilder.games.publishing import unpublished_changes
from armybuilder.jobs.running import Reporter, start

_BETWEEN_CHECKS = timedelta(days=1)


def install_games(report: Reporter, user: int, repository: str, ref: str, slug: str) -> Any:
    return _recorded(install(Repository(repository, ref), report, as_slug=slug), user)


def update_games(report: Reporter, user: int, games: list[int]) -> Any:
    return _recorded(update(installations().filter(game__in=games), report), user)


def check_daily(report: Reporter) -> Any:
    """It goes by what is chosen now, as it may have waited behind other work."""
    check = DailyCheck.objects.exclude(mode=DailyCheck.Mode.OFF).first()
    if check is None:
        return []
    publishing = check.mode == DailyCheck.Mode.PUBLISH
    return _recorded(update(installations(), report, publishing, only_if_new=True), None)


def start_daily_check() -> None:
    """Does nothing unless it is due. Of any number of callers, one finds it so."""
    now = timezone.now()
    due = DailyCheck.objects.exclude(mode=DailyCheck.Mode.OFF).filter(
        Q(last_run=None) | Q(last_run__lte=now - _BETWEEN_CHECKS)
    )
    if due.exists():
        with transaction.atomic():
            if due.update(last_run=now):
                start(check_daily)


def _recorded(results: Iterable[Result], user: int | None) -> Any:
    """Enters each change in its game's history, which outlasts the job."""
    done = []
    for result in results:
        done.append(result)
        if not (result.changed and (game := Game.objects.filter(pk=result.game).first())):
            continue
        conflicts = (f"Kept an edit. {conflict}." for conflict in result.conflicts)
        summary = "\n".join([result.summary, *result.notes, *conflicts])
        if user:
            log(game, user, "The whole game", summary)
        else:
            DraftEdit.objects.create(
                game=game, editor="The daily check", subject="The whole game", summary=summary
            )
        unpublished_changes(game)  # reads the changed rows, so that no page has to wait for it
    return msgspec.to_builtins(done)
