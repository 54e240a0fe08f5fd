"""The address that other people get."""

from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from armybuilder.lists.models import ArmyList, ShareLink


def public_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def link_to(army_list: ArmyList) -> ShareLink:
    """A list has its link from the start, so that a page can show it without writing anything."""
    return army_list.links.earliest("created")


def qr_code(url: str) -> SafeString:
    """Inline SVG, black on white in any theme."""
    return mark_safe(segno.make(url).svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))


def reach(url: str) -> Literal["computer", "network", "anywhere"]:
    """From how far away an address can be opened, as far as its host tells."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if host.endswith((".local", ".lan")) or "." not in host else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"
