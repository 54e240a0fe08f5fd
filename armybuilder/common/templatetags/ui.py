import re
from datetime import datetime
from functools import cache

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


@register.filter
def local_time(when: datetime) -> SafeString:
    """site.js puts it in the reader's time zone."""
    return format_html('<time datetime="{}">{}</time>', when.isoformat(), moment(when))
