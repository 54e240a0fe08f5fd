"""A row together with the rows inside it."""

from typing import Any

from django.db.models import Q, QuerySet

from armybuilder.editor.history import kind_of
from armybuilder.games.models import ChoiceRow, Detachment, DraftEdit, Faction, Game, Slot


def levels(row: Any) -> list[list[Any]]:
    """The rows directly inside an entry or a detachment, then those inside them, and so on."""
    found = []
    level = [row] if isinstance(row, ChoiceRow) and row.pk else []
    while level:
        rows = row._meta.concrete_model._default_manager
        level = list(rows.filter(parent__in=[each.pk for each in level]))
        found.append(level)
    return found


def family(row: Any) -> list[Any]:
    """The row and all that is inside it, with each after its parent."""
    rows = [row, *(member for level in levels(row) for member in level)]
    if isinstance(row, Detachment):
        rows += Slot.objects.filter(detachment__in=[each.pk for each in rows])
    return rows


def about(*rows: Any) -> Q:
    """Selects the lines of history that concern these rows, or anything inside them."""
    keys: dict[str, list[int]] = {}
    for member in (member for row in rows for member in family(row)):
        keys.setdefault(kind_of(member), []).append(member.pk)
    return Q(*(Q(kind=kind, row__in=pks) for kind, pks in keys.items()), _connector=Q.OR)


def last_edit() -> int:
    return DraftEdit.objects.values_list("pk", flat=True).first() or 0


def edits_since(since: int, game: Game, row: Any) -> QuerySet[DraftEdit]:
    """What may have changed the row, or anything in it, after the edit with the key `since`."""
    edits = DraftEdit.objects.filter(game=game, pk__gt=since)
    return edits if isinstance(row, Game | Faction) else edits.filter(about(row) | Q(row=None))


def full_name(row: Any) -> str:
    """As in "Boyz › Weapons › Choppa"."""
    parent = row.detachment if isinstance(row, Slot) else getattr(row, "parent", None)
    return f"{full_name(parent)} › {row}" if parent else str(row)
