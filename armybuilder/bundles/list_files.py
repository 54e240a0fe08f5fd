"""Lists from files and text, in any format. One that the player has already is left out."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from armybuilder.bundles.outcomes import ListImportOutcome, outcome
from armybuilder.games import list_files
from armybuilder.lists import store
from armybuilder.lists.models import Player
from rules.army.model import MAX_NAME_LENGTH, Army
from rules.catalogue.game import Game
from rules.editing.confirming import confirm
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import write_list


def _fingerprint(army: Army, game: Game) -> bytes:
    # What the player has confirmed since makes it no other list.
    written = write_list(replace(confirm(army), serial=1), game)
    return hashlib.sha256(written.encode(errors="replace")).digest()


class ListFiles:
    """Opens each of the player's lists at most once, however many files have its name."""

    def __init__(self, owner: Player, game: str) -> None:
        self._owner, self._game = owner, game
        self._unopened: dict[str, list[str]] = defaultdict(list)
        for name, list_id in owner.lists.filter(deleted=None).values_list("name", "pk"):
            self._unopened[name].append(list_id)
        self._names = set(self._unopened)
        self._by_fingerprint: dict[bytes, str] = {}

    def take_in(
        self, file: str, part: list_files.Part, report: Callable[[], None]
    ) -> ListImportOutcome:
        name = part.name_in(file)
        try:
            army, game, warnings = list_files.read_content(part.content, self._game)
            if part.player and not army.name:
                army = replace(army, name=part.player[:MAX_NAME_LENGTH])
            title, fingerprint = store.title(evaluate(army, game)), _fingerprint(army, game)
            self._open_namesakes(title, report)
            if twin := self._by_fingerprint.get(fingerprint):
                return outcome(name, "known", list_id=twin)
            made = store.create(self._owner, army, game, "Imported a file", origin="bundle")
        except InputError as refusal:
            return outcome(name, "failed", [str(refusal)])
        notes = [warning.message for warning in warnings]
        if title in self._names:
            notes.insert(0, "You have a different list of this name. Both are kept.")
        self._names.add(title)
        self._by_fingerprint[fingerprint] = made.pk
        return outcome(name, "new", notes, made.pk)

    def _open_namesakes(self, title: str, report: Callable[[], None]) -> None:
        for list_id in self._unopened.pop(title, ()):
            # One that cannot be opened is no twin.
            with suppress(InputError, ValueError):
                if army_list := self._owner.lists.filter(pk=list_id, deleted=None).first():
                    saved = store.newest(army_list)
                    self._by_fingerprint[_fingerprint(saved.army, saved.game)] = list_id
            report()
