"""A game in play, from an export."""

import msgspec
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
from rules.odds.forecast import MAX_TURNS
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
    theirs = documents.open(record.opponent_list) if record.opponent_list else None
    summary = record.summary if record.ended else None
    if summary:
        names = {storable(name[:_MAX_PATH]): t[:MAX_TURNS] for name, t in summary.scores.items()}
        summary = msgspec.structs.replace(
            summary, opponent=storable(summary.opponent), scores=names
        )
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
            opponent_release_id=theirs[1].release if theirs else None,
            opponent_document=store.document_of(theirs[0]) if theirs else "",
            ended=record.ended if summary else None,
            summary=msgspec.to_builtins(summary),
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
