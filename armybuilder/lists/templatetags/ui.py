import re
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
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


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag(takes_context=True)
def edit_url(context: Context, action: str, **fields: Any) -> str:
    """Where to post an edit of the list that the page shows."""
    return f"{context['list_url']}edit/{action}/?{urlencode(fields)}"


@register.simple_tag(takes_context=True)
def view_url(context: Context, **changes: Any) -> str:
    """The builder as it is shown now, with some of that changed."""
    return str(context["list_url"] + context["view"].query(**changes))
