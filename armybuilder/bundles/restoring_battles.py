"""A game in play, from an export."""

from django.db import transaction

from armybuilder.bundles import records
from armybuilder.bundles.documents import Documents
from armybuilder.jobs.running import storable
from armybuilder.lists import room, store
from armybuilder.lists.access import hashed
from armybuilder.lists.models import ArmyList, Player
from armybuilder.play.battles import MAX_EVENTS, OpenBattle
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tracker.events import read_log, write_log

_MAX_PATH = 300


def restore_battle(
    owner: Player, record: records.Battle, documents: Documents, own_list: ArmyList | None = None
) -> bool:
    """False if the player has a game with that list, which goes on."""
    army_list = own_list or (_find(record.others_list) if record.others_list else None)
    example = "" if army_list else storable(record.example[:_MAX_PATH])
    same = {"updated": record.updated} if record.set_aside else {"set_aside": False}
    if owner.battles.filter(army_list=army_list, example=example, **same).exists():
        return False
    (army, game), log = documents.open(record.document), read_log(record.log)
    if len(log) > MAX_EVENTS:
        raise InputError(f"A game holds at most {MAX_EVENTS:,} steps.")
    # Refuses steps that cannot be played.
    OpenBattle(evaluate(army, game), log).state()
    with transaction.atomic():
        if record.set_aside or not own_list:
            room.check_new_battle(owner)
        made = owner.battles.create(
            army_list=army_list,
            example=example,
            release_id=game.release,
            document=store.document_of(army),
            log=write_log(log),
            opponent=storable(record.opponent[:_MAX_PATH]),
            revision=1,
            set_aside=record.set_aside,
        )
        owner.battles.filter(pk=made.pk).update(updated=record.updated)
    return True


def _find(wanted: records.OthersList) -> ArmyList:
    for army_list in ArmyList.objects.filter(created=wanted.created):
        if hashed(army_list.pk) == wanted.id_hash:
            return army_list
    raise InputError("It was played with another player's list, which is not on this site.")
