"""Which version of the list a game's first step was played on.

The step can arrive days later, when the list or the game's data has changed.
"""

import re
from dataclasses import replace

import msgspec
from django.core import signing
from django.http import QueryDict

from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists import store
from armybuilder.lists.models import DOCUMENT_FORMAT, ListVersion, read_army
from armybuilder.lists.sources import Source
from armybuilder.play.battles import OpenBattle
from armybuilder.presenters.opponents import Opponent
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report

# How far back a step that names no version is looked for.
_MAX_VERSIONS_SEARCHED = 1_000
_MAX_BYTES_SEARCHED = 20_000_000

Contents = tuple[str, bytes]


def contents(report: Report) -> Contents:
    return report.game.release, msgspec.json.encode(report.army)


def cards_mark(*lists: Contents) -> str:
    """Stands for the cards of a page: the player's list, and then the opponent's."""
    return store.edit_key(list(lists))[:12]


def _stored(version: ListVersion) -> Contents:
    return version.release_id, version.document.encode()


def version_name(source: Source) -> str:
    """What the page gives its steps to say.

    A number alone would open the list's whole history to anyone with a link, so it comes with a
    hash. An example has no history, so its name is the list itself, signed.
    """
    if source.version:
        return f"{source.version.number}-{cards_mark(_stored(source.version))}"
    release, document = contents(source.report)
    whole = [release, DOCUMENT_FORMAT, document.decode()]
    return signing.Signer(salt=source.url).sign_object(whole, compress=True)


def as_played(table: OpenBattle, source: Source, posted: QueryDict) -> OpenBattle:
    """A game that has not begun, with the list as the step's page showed it, if that is known."""
    name = posted.get("version", "")
    if table.log or source.frozen or name == version_name(source):
        return table
    if not source.version:
        return replace(table, report=_signed(source, name) or table.report)
    version = _named(source, name) if name else _with_cards(table, source, posted.get("seen", ""))
    if version is None:
        return table
    return replace(table, report=evaluate(version.army, open_release(version.release_id)))


def _signed(source: Source, name: str) -> Report | None:
    try:
        release, form, document = signing.Signer(salt=source.url).unsign_object(name)
    except signing.BadSignature:
        return None
    if not Release.objects.filter(pk=release).exists():
        return None
    return evaluate(read_army(form, document), open_release(release))


def _named(source: Source, name: str) -> ListVersion | None:
    parts = re.fullmatch(r"([0-9]{1,9})-(\w+)", name)
    if parts is None:
        return None
    version = ListVersion.objects.filter(army_list=source.list_id, number=int(parts[1])).first()
    return version if version and cards_mark(_stored(version)) == parts[2] else None


def _with_cards(table: OpenBattle, source: Source, cards: str) -> ListVersion | None:
    """For steps that the first release queued, which say only what cards their page had."""
    if not cards:
        return None
    theirs = [contents(table.theirs.report)] if isinstance(table.theirs, Opponent) else []
    versions = ListVersion.objects.filter(army_list=source.list_id).order_by("-number")
    searched = 0
    for version in versions[:_MAX_VERSIONS_SEARCHED].iterator(chunk_size=5):
        own = _stored(version)
        if cards in (cards_mark(own), cards_mark(own, *theirs)):
            return version
        searched += sum(len(document) for _, document in (own, *theirs))
        if searched > _MAX_BYTES_SEARCHED:
            break
    return None
