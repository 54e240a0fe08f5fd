"""Stored verdicts, brought up to date when another engine gave them."""

from collections.abc import Iterable
from typing import Any

from django.db import Error, transaction
from django.db.models import QuerySet

from armybuilder.common.storage import storage_fault
from armybuilder.lists import store
from armybuilder.lists.models import ArmyList, ListVersion
from rules.engine_version import engine_version
from rules.errors import InputError
from rules.tree.report import Report

_Update = tuple[QuerySet[Any], dict[str, Any]]


def refresh_lists(lists: Iterable[ArmyList]) -> None:
    """Call it on the rows that a page shows. A list's time of last edit stays as it is."""
    stale = [army_list for army_list in lists if army_list.engine != engine_version()]
    updates = []
    # One faction after another, since only a few stay open at once.
    for army_list in sorted(stale, key=lambda row: (row.release_id, row.faction_name)):
        try:
            report = store.newest(army_list).report
        except InputError:
            continue  # opening the list says why, and the others must still be shown
        updates.append(_refreshed(army_list, report, updated=army_list.updated))
    _save(updates)


def refresh_versions(army_list: ArmyList, versions: Iterable[ListVersion]) -> None:
    stale = (v for v in versions if v.engine != engine_version() or v.points is None)
    _save([_refreshed(v, store.Saved(army_list, v, v.army).report) for v in stale])


def _refreshed(row: ArmyList | ListVersion, report: Report, **unchanged: object) -> _Update:
    figures = store.figures(report)
    for name, value in figures.items():
        setattr(row, name, value)
    return type(row).objects.filter(pk=row.pk, **unchanged), figures


def _save(updates: list[_Update]) -> None:
    """It only spares the next reader the work, so a page is served even if it fails."""
    if not updates:
        return
    try:
        with transaction.atomic():
            for rows, figures in updates:
                rows.update(**figures)
    except Error as error:
        if not storage_fault(error):
            raise
