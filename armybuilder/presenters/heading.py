"""What each page of a list says of it at the top."""

from datetime import datetime

from armybuilder.common.view_data import ViewData
from armybuilder.lists import store
from armybuilder.lists.addresses import Address
from armybuilder.lists.sources import Source
from rules.tree.report import Report

_KINDS = {
    "list_id": "Your list",
    "token": "Shared list",
    "slug": "Example list",
    "entry": "Event list",
}


class Heading(ViewData, frozen=True, kw_only=True):
    address: Address
    title: str
    byline: str
    notes: str
    is_own: bool
    kind: str
    # When its link was frozen, if it was.
    frozen: datetime | None


def byline(report: Report) -> str:
    """The list's faction and game, without saying anything twice."""
    faction, info = report.tree.book.faction.name, report.game.info
    names = [faction, "" if faction in info.name else info.name, info.edition]
    return " · ".join(filter(None, names))


def heading(source: Source) -> Heading:
    return Heading(
        address=source.address,
        title=store.title(source.report),
        byline=byline(source.report),
        notes=source.report.army.notes,
        is_own=source.saved is not None,
        kind="Frozen list" if source.frozen else _KINDS[source.address.by],
        frozen=source.frozen,
    )
