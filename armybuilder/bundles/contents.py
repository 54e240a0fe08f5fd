"""What an upload holds. It is all sorted out before anything is imported."""

import hashlib
from collections.abc import Callable
from functools import partial
from itertools import islice

import msgspec

from armybuilder.bundles import data_files, unpacking
from armybuilder.bundles.outcomes import ListImportOutcome, outcome
from armybuilder.games import list_files
from armybuilder.jobs.running import Reporter
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_MEMBERS


class Upload(msgspec.Struct):
    # Each file's name and content.
    files: list[tuple[str, bytes]]
    text: str
    # Overrides the game that a list names, or that fits it best.
    game: str


class Contents:
    def __init__(self, upload: Upload, reporter: Reporter) -> None:
        self.exports: list[data_files.DataFile] = []
        # Each by its file's name.
        self.lists: list[tuple[str, list_files.Part]] = []
        self.failures: list[ListImportOutcome] = []
        self._game, self._reporter = upload.game, reporter
        self._budget, self._room = data_files.Budget(), unpacking.MAX_UNPACKED_BYTES
        # The hashes of the list files that the exports stand in for.
        self._covered: set[str] = set()

        every = (file for sent in upload.files for file in unpacking.files_in(*sent))
        found = list(islice(every, MAX_MEMBERS + 1))
        self._others: list[unpacking.File] = []
        self._open(found, self._sort)
        exported = sum(1 + len(export.head.list_files) for export in self.exports)
        if len(found) > min(MAX_MEMBERS, unpacking.MAX_FILES + exported):
            raise InputError(unpacking.TOO_MANY_FILES)
        pasted = [("Pasted", upload.text.encode)] if upload.text.strip() else []
        self._open([*self._others, *pasted], self._add_lists)

    def _open(
        self, found: list[unpacking.File], add: Callable[[unpacking.File, Callable[[], None]], None]
    ) -> None:
        for done, file in enumerate(found, 1):
            step = f"Opening file {done:,} of {len(found):,}"
            report = partial(self._reporter, step, done, len(found) + 1)
            report()
            try:
                add(file, report)
            except InputError as refusal:
                self.failures.append(outcome(file[0], "failed", [str(refusal)]))
            if len(self.lists) > (most := unpacking.MAX_FILES):
                raise InputError(f"One import can have at most {most:,} lists. None was imported.")

    def _sort(self, file: unpacking.File, report: Callable[[], None]) -> None:
        name, read = file
        if unpacking.may_be_data_file(name) and (
            export := data_files.checked(name, read, self._budget, report)
        ):
            self.exports.append(export)
            self._covered.update(export.head.list_files)
        else:
            self._others.append(file)

    def _add_lists(self, file: unpacking.File, _report: Callable[[], None]) -> None:
        name, read = file
        if self._room < 0:
            most = unpacking.MAX_UNPACKED_BYTES // 10**6
            raise InputError(f"The files before it fill the {most} MB allowed in one import.")
        content = read()
        if hashlib.sha256(content).hexdigest() in self._covered:
            self._budget.spend(len(content))
            return
        self._room -= len(content)
        self.lists += ((name, part) for part in list_files.lists_in(content, self._game))
