"""Real lists, read as the site reads them: their verdicts and totals."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from armybuilder.games.releases import current_games, find_game, open_release
from bench.site import corpus
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import read_any
from rules.tree.report import Report

# Before the slug of each game that is imported for these figures.
PREFIX = "text-"


class Reading(NamedTuple):
    file: str
    stated: int
    # None if the list was refused.
    report: Report | None

    @property
    def is_legal(self) -> bool:
        return self.report is not None and self.report.verdict == "legal"

    @property
    def has_no_error(self) -> bool:
        return self.report is not None and self.report.legal

    @property
    def is_understood(self) -> bool:
        """Whether nothing is in doubt but a stated price, which a case may have wrong."""
        if self.report is None:
            return False
        return all(problem.code == "price-differs" for problem in self.report.judgement.doubts)

    @property
    def has_own_total(self) -> bool:
        return self.report is not None and self.report.points == self.stated

    @property
    def differs_only_by_prices(self) -> bool:
        """Whether it has its own total once each unit costs what the text says."""
        if self.report is None:
            return False
        nodes = self.report.tree.by_ref
        changed = (n for n in self.report.army.unconfirmed if n.code == "price-differs")
        rise = sum(nodes[n.ref].points * n.copies - (n.points or 0) for n in changed)
        return self.stated in (self.report.points, self.report.points - rise)


def all_games() -> list[Game]:
    """The built-in games and the corpus's, without the copies that other cases import."""
    rows = (row for row in current_games() if row.built_in or row.slug.startswith(PREFIX))
    return [open_release(str(row.current_release_id)) for row in rows]


def read(content: bytes, games: Callable[[], Sequence[Game]] = all_games) -> Report:
    loaded = read_any(content, find_game, games)
    return evaluate(loaded.army, loaded.game)


def _reading(file: Path, stated: int, archive: str) -> Reading:
    """On an archive's data, or else on the built-in games."""
    built_in = (row.slug for row in current_games() if row.built_in)
    games = [find_game(slug) for slug in ([PREFIX + archive] if archive else built_in)]
    try:
        loaded = read_any(file.read_bytes(), lambda *_: games[0], lambda: games)
    except InputError:
        return Reading(file.name, stated, None)
    return Reading(file.name, stated, evaluate(loaded.army, loaded.game))


def _table(file: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t"))


def list_files(folder: str) -> list[Path]:
    return sorted((corpus() / "text" / folder).glob("*.txt"))


def event_readings(folder: str, archive: str) -> Iterator[Reading]:
    """The total is from the folder's index, or else from a title's “1990/2000 pts”."""
    index = corpus() / "text" / folder / "index.tsv"
    totals = {row["file"]: row["points"] for row in _table(index)} if index.exists() else {}
    for file in list_files(folder):
        total = totals.get(file.name) or re.findall(r"(\d+)/\d+ pt", file.read_text("utf-8"))[0]
        yield _reading(file, int(total), archive)


def case_readings() -> Iterator[tuple[Reading, bool]]:
    """Each with whether it has the verdict that is expected."""
    folder = corpus().parent / "cases"
    for row in _table(folder / "expected.tsv"):
        reading = _reading(folder / row["file"], int(row["points"]), row["data"])
        yield reading, reading.is_understood and reading.has_no_error == (row["legal"] == "yes")
