"""The repositories that games come from: those that the library lists, and any other."""

import csv
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from django.conf import settings

from rules.errors import InputError
from rules.words import nearest, slug

MAX_REF_LENGTH = 200

_PART = r"(?!\.\.?(?:/|$))[A-Za-z0-9_.-]{1,100}"
_OWNER_AND_NAME = re.compile(f"{_PART}/{_PART}")
# What git allows in no branch or tag. That covers all that would lead to another address.
_BAD_REF = re.compile(r"[ ~^:?*\[\\]|\.\.|(^|/)(\.|/|$)")


class Repository(NamedTuple):
    # OWNER/REPO
    name: str
    # A branch, tag or commit. Empty for the default branch.
    ref: str = ""

    def __str__(self) -> str:
        return f"{self.name}@{self.ref}" if self.ref else self.name

    @property
    def archive_url(self) -> str:
        return f"{settings.DATA_HOST}/{self.name}/archive/{quote(self.ref or 'HEAD')}.zip"

    def is_called(self, name: str) -> bool:
        return name.lower() == self.name.lower()


class ListedGame(NamedTuple):
    repository: str
    game: str


@cache
def listed_games() -> tuple[ListedGame, ...]:
    """The most played come first."""
    lines = Path(__file__).with_name("library.tsv").read_text("utf-8").splitlines()
    return tuple(ListedGame(**row) for row in csv.DictReader(lines, delimiter="\t"))


def find_repository(text: str) -> Repository:
    """From a listed game's name or OWNER/REPO, either of which may end in @REF."""
    name, at, ref = text.strip().partition("@")
    if "/" in name:
        name = name.removeprefix(f"{settings.DATA_HOST}/").removesuffix("/").removesuffix(".git")
        if not _OWNER_AND_NAME.fullmatch(name):
            raise InputError(
                f"“{_shown(name)}” is no repository of {settings.DATA_HOST}. Write OWNER/REPO, "
                f"as in {listed_games()[0].repository}."
            )
        spellings = {game.repository.lower(): game.repository for game in listed_games()}
        name = spellings.get(name.lower(), name)
    else:
        name = _listed(name).repository
    if at and (len(ref) > MAX_REF_LENGTH or not ref.isprintable() or _BAD_REF.search(ref)):
        raise InputError(f"“{_shown(ref)}” cannot be the name of a branch, tag or commit.")
    return Repository(name, "" if ref == "HEAD" else ref)


def _listed(name: str) -> ListedGame:
    wanted = _letters(name)
    for game in listed_games():
        names = (game.game, game.game.partition(" (")[0], game.repository.partition("/")[2])
        if wanted in map(_letters, names):
            return game
    names_by_repository = {each.repository.partition("/")[2]: each.game for each in listed_games()}
    near = nearest(_shown(name), [*names_by_repository.values(), *names_by_repository])
    quoted = dict.fromkeys(f"“{names_by_repository.get(each, each)}”" for each in near)
    hint = f" Did you mean {' or '.join(quoted)}?" if quoted else ""
    raise InputError(
        f"The library has no game called “{_shown(name)}”.{hint} "
        "Any other repository is written OWNER/REPO."
    )


def _letters(name: str) -> str:
    return slug(name).replace("-", "")


def _shown(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text[:100])
