"""Parts of a page that are rendered only if the browser does not show them already.

A fragment sees nothing but the data that it is given, and is known by a hash of that data. The
browser lists the hashes that it has, and gets a stub for each, which morph.js fills from the page.
"""

import hashlib
import re
from base64 import urlsafe_b64encode
from fractions import Fraction

import msgspec
from django import template
from django.template import Context
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

register = template.Library()

# What a fragment sees besides its data. None of it changes what a page with scripts shows.
_OF_THE_PAGE = ("have", "list_id", "in_builder", "stamp", "view")
_FIRST_TAG = re.compile(r"\s*<\w+")
_INNER = re.compile(r'data-(?:hash|same)="')
_MAX_KEPT, _MAX_KEPT_LENGTH = 8_000, 5_000

# By all that it was rendered from.
_rendered: dict[tuple[object, ...], str] = {}


def _as_text(value: object) -> str:
    if isinstance(value, SafeString):  # a literal of the template
        return f"literal {value}"
    if not isinstance(value, Fraction):
        raise NotImplementedError(f"{type(value).__name__} is not view data.")
    return str(value)


_encode = msgspec.msgpack.Encoder(enc_hook=_as_text).encode


class _Fragment(template.Node):
    def __init__(self, name: str, data: dict[str, FilterExpression]) -> None:
        self._name, self._data = name, data

    def render(self, context: Context) -> str:
        data = {name: value.resolve(context) for name, value in self._data.items()}
        digest = hashlib.blake2b(_encode([self._name, data]), digest_size=16).digest()
        known_as = urlsafe_b64encode(digest[:6]).decode()
        if known_as in (context.get("have") or ()):
            return f'<template data-same="{known_as}"></template>'
        page = {name: context[name] for name in _OF_THE_PAGE if name in context}
        key = digest, *(value for name, value in page.items() if name != "have")
        if html := _rendered.get(key):
            return html
        assert context.template
        html = context.template.engine.get_template(self._name).render(context.new(data | page))
        root = _FIRST_TAG.match(html)
        assert root, f"{self._name} must be one element."
        # One that holds others depends on what the browser has. A stamp is never seen again.
        can_keep = len(html) <= _MAX_KEPT_LENGTH and "stamp" not in page and not _INNER.search(html)
        html = f'{root[0].lstrip()} data-hash="{known_as}"{html[root.end() :].rstrip()}'
        if can_keep:
            if len(_rendered) >= _MAX_KEPT:
                _rendered.clear()
            _rendered[key] = html
        return html


@register.tag
def fragment(parser: Parser, token: Token) -> template.Node:
    """{% fragment "builder/_list.html#unit" row=row %}"""
    _, name, *arguments = token.split_contents()
    return _Fragment(name.strip('"'), token_kwargs(arguments, parser))
