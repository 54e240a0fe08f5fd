"""Stored verdicts, brought up to date when another engine gave them."""

from collections.abc import Iterable

from armybuilder.lists import store
from armybuilder.lists.models import ArmyList, ListVersion
from rules.engine_version import engine_version
from rules.errors import InputError


def refresh_lists(lists: Iterable[ArmyList]) -> None:
    """Call it on the rows that a page shows. A list's time of last edit stays as it is."""
    stale = [army_list for army_list in lists if army_list.engine != engine_version()]
    # One faction after another, since only a few stay open at once.
    for army_list in sorted(stale, key=lambda row: (row.release_id, row.faction_name)):
        try:
            report = store.newest(army_list).report
        except InputError:
            continue  # opening the list says why, and the others must still be shown
        _save(army_list, store.figures(report), updated=army_list.updated)


def refresh_versions(army_list: ArmyList, versions: Iterable[ListVersion]) -> None:
    for version in versions:
        if version.engine != engine_version() or version.points is None:
            _save(version, store.figures(store.Saved(army_list, version, version.army).report))


def _save(row: ArmyList | ListVersion, figures: dict[str, object], **unchanged: object) -> None:
    for name, value in figures.items():
        setattr(row, name, value)
    type(row).objects.filter(pk=row.pk, **unchanged).update(**figures)
