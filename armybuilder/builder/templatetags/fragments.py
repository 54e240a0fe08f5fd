"""An edit changes one row of many, and most of its time would go on rendering the others."""

from collections.abc import Container, Hashable
from dataclasses import fields
from operator import attrgetter

from django import template
from django.template import Context
from django.template.base import FilterExpression, NodeList, Parser, Token

from armybuilder.builder.panel import Control
from armybuilder.presenters.outline import OutlineRow
from armybuilder.presenters.view_state import ViewState

register = template.Library()

_ROW_FIELDS = attrgetter(*(field.name for field in fields(OutlineRow)))
_CONTROL_FIELDS = attrgetter(*(f.name for f in fields(Control) if f.type in (str, int, bool)))
_MAX_KEPT = 4_000
_MAX_KEPT_LENGTH = 6_000


class _Alike(template.Node):
    def __init__(self, nodelist: NodeList, inputs: list[FilterExpression]) -> None:
        self.nodelist = nodelist
        self._inputs = inputs
        self._kept: dict[Hashable, str] = {}

    def render(self, context: Context) -> str:
        key = tuple(value.resolve(context) for value in self._inputs)
        text = self._kept.get(key)
        if text is None:
            text = self.nodelist.render(context)
            if len(self._kept) >= _MAX_KEPT:
                self._kept.clear()
            if len(text) <= _MAX_KEPT_LENGTH:
                self._kept[key] = text
        return text


@register.tag
def alike(parser: Parser, token: Token) -> template.Node:
    """{% alike a b %}…{% endalike %} renders once for each a and b, which must be all it uses."""
    nodelist = parser.parse(("endalike",))
    parser.delete_first_token()
    return _Alike(nodelist, [parser.compile_filter(bit) for bit in token.split_contents()[1:]])


@register.filter
def looks(row: OutlineRow, view: ViewState) -> Hashable:
    """Every field of a unit's row that is text or a number, its tags and its problems."""
    plain = tuple(value for value in _ROW_FIELDS(row) if isinstance(value, str | int))
    problems = tuple((problem.severity, problem.message) for problem in row.problems)
    return plain, tuple(row.tags), problems, row.absence, row.ref == view.open


@register.filter
def wording(control: Control) -> Hashable:
    """An option's own line, without what is under it."""
    return _CONTROL_FIELDS(control)


@register.filter
def has(members: Container[str], member: str) -> bool:
    return bool(members) and member in members
