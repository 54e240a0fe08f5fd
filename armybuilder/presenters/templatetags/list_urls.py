"""The addresses of a list's pages. All but `page_url` are for the owner's list, `list_id`."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

from django import template
from django.template import Context
from django.urls import reverse

from armybuilder.lists.addresses import Address

register = template.Library()
_quoted = lru_cache(4096)(quote_plus)


@lru_cache(1024)
def _reversed(name: str, list_id: str, **more: str) -> str:
    """A page has hundreds of these, and few differ."""
    return reverse(name, kwargs={"list_id": list_id, **more})


def _with_query(path: str, fields: dict[str, Any]) -> str:
    query = "&".join([f"{name}={_quoted(str(value))}" for name, value in fields.items()])
    return f"{path}?{query}" if query else path


@register.simple_tag
def page_url(address: Address, page: str, **more: str) -> str:
    return address.of(page, **more)


@register.simple_tag(takes_context=True)
def edit_url(context: Context, action: str, **fields: Any) -> str:
    return _with_query(_reversed("edit", context["list_id"], action=action), fields)


@register.simple_tag(takes_context=True)
def list_url(context: Context, page: str, **fields: Any) -> str:
    return _with_query(_reversed(page, context["list_id"]), fields)


@register.simple_tag(takes_context=True)
def view_url(context: Context, **changes: str) -> str:
    """The builder with part of its view changed. With scripts, the page supplies the rest."""
    view = vars(context["view"]) if "view" in context else {}
    return list_url(context, "builder", **{k: v for k, v in (view | changes).items() if v})
