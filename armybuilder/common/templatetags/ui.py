import re
from datetime import datetime
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote_plus

from django import template
from django.template import Context
from django.template.base import FilterExpression, Parser, TextNode, Token
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from rules.numbers import pretty
from rules.odds import exact, percent

register = template.Library()
register.filter("pretty", pretty)
register.filter("percent", percent)
register.filter("exact", exact)
register.filter("rounded", lambda points: pretty(round(points)))


@register.filter
def rule_text(text: str) -> SafeString:
    """Community data marks **bold** words and ^^keywords^^. All else stays text."""
    marked = re.sub(r"\^\^(.+?)\^\^", r'<span class="keyword">\1</span>', escape(text))
    return mark_safe(re.sub(r"\*{2,3}([^*]+)\*{2,3}", r"<b>\1</b>", marked))


@register.filter
def ago(moment: datetime) -> str:
    span = timesince(moment, depth=1)
    return "just now" if span.startswith("0") else f"{span} ago"


@register.filter
def moment(when: datetime) -> str:
    return f"{when.day} {when:%b %Y, %H:%M %Z}"


@cache
def _icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("common/icons.svg"),
        name,
    )


class _IconNode(template.Node):
    def __init__(self, name: FilterExpression) -> None:
        self._name = name

    def render(self, context: Context) -> str:
        return _icon(self._name.resolve(context))


@register.tag
def icon(parser: Parser, token: Token) -> template.Node:
    """{% icon "plus" %}. A page has hundreds, so one with a fixed name becomes plain text."""
    name = parser.compile_filter(token.contents.partition(" ")[2])
    return _IconNode(name) if name.is_var or name.filters else TextNode(_icon(str(name.var)))


_quoted = lru_cache(4096)(quote_plus)


def _query(fields: dict[str, Any]) -> str:
    return "&amp;".join(f"{name}={_quoted(str(value))}" for name, value in fields.items())


@register.simple_tag(takes_context=True)
def ask_url(context: Context, tool: str, **fields: Any) -> SafeString:
    """Where to post a question to the planner."""
    return mark_safe(f"{context['list_url']}planner/ask/?{_query({'tool': tool} | fields)}")


@register.simple_tag(takes_context=True)
def owned_url(context: Context, entry: str, name: str, owned: bool, under: str = "") -> SafeString:
    """Where to post whether the player owns a unit or a detachment."""
    query = _query({"entry": entry, "name": name, "owned": int(owned)})
    return mark_safe(f"{context['list_url']}{under}owned/?{query}")


@register.simple_tag(takes_context=True)
def edit_url(context: Context, action: str, **fields: Any) -> SafeString:
    """Where to post an edit of the list that the page shows."""
    return mark_safe(f"{context['list_url']}edit/{action}/?{_query(fields)}")


@register.simple_tag(takes_context=True)
def view_url(context: Context, **changes: Any) -> str:
    """The builder as it is shown now, with some of that changed."""
    return str(context["list_url"] + context["view"].query(**changes))
