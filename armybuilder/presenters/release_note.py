"""How the release that a list is on stands to its game's current one."""

from dataclasses import dataclass

from armybuilder.common import sql

_STANDING = """
    SELECT pinned.game_id, pinned.number, game.current_release_id, newest.number
    FROM games_release pinned
    JOIN games_game game ON game.id = pinned.game_id
    LEFT JOIN games_release newest ON newest.digest = game.current_release_id
    WHERE pinned.digest = %s
"""


@dataclass(frozen=True, slots=True)
class ReleaseNote:
    game_id: int
    # The list's release. None is a draft that an admin is trying.
    number: int | None
    # The key and the number of the game's current release, if it has one.
    current: str | None
    current_number: int | None

    @property
    def is_rollback(self) -> bool:
        return bool(self.number and self.current_number and self.current_number < self.number)


def release_note(release: str) -> ReleaseNote | None:
    """None for a list that is on the current release."""
    note = ReleaseNote(*sql.rows(_STANDING, release)[0])
    return note if note.number is None or note.current not in (release, None) else None
