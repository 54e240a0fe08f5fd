"""A player has one game going with each list. When two players become one, the other is kept."""

from django.db import transaction
from django.utils import timezone

from armybuilder.lists.models import Battle, Player
from armybuilder.lists.sources import Source
from armybuilder.play.battles import subject_of
from rules.tracker.events import write_log


def set_aside(battle: Battle) -> None:
    """One with no steps has nothing to keep."""
    if battle.log == write_log(()):
        battle.delete()
    else:
        Battle.objects.filter(pk=battle.pk).update(set_aside=True)


def next_set_aside(player: Player | None, source: Source) -> Battle | None:
    """The one played longest ago, so that switching comes to each in turn."""
    games = (
        player.battles.filter(set_aside=True, ended=None, **subject_of(source)) if player else None
    )
    return None if games is None else games.only("updated").order_by("updated").first()


@transaction.atomic
def switch_to(player: Player, source: Source, number: str) -> None:
    """The second click of two finds it going already, and does nothing."""
    games = list(player.battles.select_for_update().filter(**subject_of(source)))
    waiting = (game for game in games if game.set_aside and not game.ended)
    wanted = next((game for game in waiting if str(game.pk) == number), None)
    if wanted is None:
        return
    # A page that still shows the other game must be out of date.
    wanted.revision = max(game.revision for game in games) + 1
    for game in games:
        if not game.set_aside:
            set_aside(game)
    wanted.set_aside, wanted.updated = False, timezone.now()
    wanted.save(update_fields=["set_aside", "revision", "updated"])
