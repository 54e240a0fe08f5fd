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

register = template.Library()

# What a fragment sees besides its data. None of it changes what a page with scripts shows.
_OF_THE_PAGE = ("have", "list_id", "in_builder", "stamp", "view")
_FIRST_TAG = re.compile(r"\s*<\w+")


def _as_text(value: object) -> str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(f"{type(value).__name__} is not view data.")
    return str(value)


_encode = msgspec.msgpack.Encoder(enc_hook=_as_text).encode


class _Fragment(template.Node):
    def __init__(self, name: str, data: dict[str, FilterExpression]) -> None:
        self._name, self._data = name, data

    def render(self, context: Context) -> str:
        data = {name: value.resolve(context) for name, value in self._data.items()}
        digest = hashlib.blake2b(_encode([self._name, data]), digest_size=6).digest()
        known_as = urlsafe_b64encode(digest).decode()
        if known_as in (context.get("have") or ()):
            return f'<template data-same="{known_as}"></template>'
        assert context.template
        data |= {name: context[name] for name in _OF_THE_PAGE if name in context}
        html = context.template.engine.get_template(self._name).render(context.new(data))
        root = _FIRST_TAG.match(html)
        assert root, f"{self._name} must be one element."
        return f'{root[0].lstrip()} data-hash="{known_as}"{html[root.end() :].rstrip()}'


@register.tag
def fragment(parser: Parser, token: Token) -> template.Node:
    """{% fragment "builder/_list.html#unit" row=row %}"""
    _, name, *arguments = token.split_contents()
    return _Fragment(name.strip('"'), token_kwargs(arguments, parser))
