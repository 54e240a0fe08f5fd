"""How the release that a list is on stands to its game's current one."""

from dataclasses import dataclass

from armybuilder.games.models import Release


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
    columns = ("game_id", "number", "game__current_release", "game__current_release__number")
    note = ReleaseNote(*Release.objects.values_list(*columns).get(pk=release))
    return note if note.number is None or note.current not in (release, None) else None
