"""A row's limits and modifiers on the page of its other fields."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import LimitedRow


def logic_panel(row: LimitedRow, scope: Scope | None = None) -> SafeString:
    """Sentences, each a link to its form. The page's own `scope` spares some queries."""
    if not row.pk:
        return mark_safe("Save it first. Then you can add limits and modifiers.")
    owner = Owner(row, scope)
    say, record = owner.sentences, owner.record
    lines = [(f"limits.{n}", say.limit(limit)) for n, limit in enumerate(record.limits)]
    lines += [
        (f"modifiers.{n}", say.modifier(modifier, owner.spoken))
        for n, modifier in enumerate(record.modifiers)
    ]
    return render_to_string("editor/logic/panel.html", {"owner": owner, "lines": lines})
