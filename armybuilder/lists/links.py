"""The addresses that other people get."""

from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from armybuilder.lists import room
from armybuilder.lists.models import ArmyList, ListVersion, ShareLink
from rules.errors import InputError


def public_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def link_to(army_list: ArmyList) -> ShareLink | None:
    """The link that follows a list. It has one from the start, until its owner revokes that."""
    return army_list.links.filter(version=None, revoked=None).first()


def frozen_links(army_list: ArmyList) -> QuerySet[ShareLink]:
    live = army_list.links.filter(version__isnull=False, revoked=None)
    return live.select_related("version").defer("version__document").order_by("-created")


def follow(army_list: ArmyList) -> None:
    if link_to(army_list) is None:
        room.check_new_link(army_list)
        army_list.links.get_or_create(version=None, revoked=None)


def freeze(version: ListVersion, origin: str) -> ShareLink:
    """One link for each `origin`."""
    links = version.army_list.links
    if not (origin and links.filter(origin=origin).exists()):
        room.check_new_link(version.army_list)
    if not origin:
        return links.create(version=version)
    return links.get_or_create(origin=origin, defaults={"version": version})[0]


def revoke(army_list: ArmyList, token: str) -> None:
    if not (token.isalnum() and army_list.links.filter(pk=token).exists()):
        raise InputError("This list has no such link.")
    army_list.links.filter(pk=token, revoked=None).update(revoked=timezone.now(), origin="")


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
