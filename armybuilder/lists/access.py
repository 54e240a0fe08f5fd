"""Who may see and change a list. Every view goes through here."""

import hashlib
import re
import secrets

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from armybuilder.common import sql
from armybuilder.lists.models import TOKEN_LENGTH, ArmyList, Browser, Player, ShareLink

_OWN_LIST = """
    SELECT list.* FROM lists_armylist list
    JOIN lists_browser browser ON browser.player_id = list.owner_id
    WHERE list.id = %s AND browser.secret_hash = %s
"""
_SHARED_STATE = """
    SELECT link.token, link.created, link.version_id, version.number, version.format,
        version.document, pinned.digest, pinned.number, game.current_release_id, newest.number
    FROM lists_sharelink link
    JOIN lists_armylist list ON list.id = link.army_list_id
    JOIN lists_listversion version ON version.id = COALESCE(link.version_id, (
        SELECT id FROM lists_listversion WHERE army_list_id = list.id ORDER BY number DESC LIMIT 1
    ))
    JOIN games_release pinned ON pinned.digest = version.release_id
    JOIN games_game game ON game.id = pinned.game_id
    LEFT JOIN games_release newest ON newest.digest = game.current_release_id
    WHERE link.token = %s AND link.revoked IS NULL AND list.deleted IS NULL
"""
COOKIE = "armybuilder_player"
_CLEAR_COOKIE = "armybuilder_clear"
_A_YEAR = 365 * 24 * 3600


def _secret(request: HttpRequest) -> str:
    secret = request.COOKIES.get(COOKIE, "")
    return secret if re.fullmatch(r"[\w-]{43}", secret, re.ASCII) else ""


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def this_browser(request: HttpRequest) -> QuerySet[Browser]:
    return Browser.objects.filter(pk=hashed(_secret(request)))


def is_known(request: HttpRequest) -> bool:
    query = "SELECT 1 FROM lists_browser WHERE secret_hash = %s"
    return bool(sql.rows(query, hashed(_secret(request))))


def known_player(request: HttpRequest) -> Player | None:
    return Player.objects.filter(browsers=hashed(_secret(request))).first()


def player_for(request: HttpRequest) -> Player:
    """This browser's player, made if need be. Call `remember` on the response."""
    player = known_player(request)
    if player is None:
        with transaction.atomic():
            player = Player.objects.create()
            become(request, player)
    return player


def become(request: HttpRequest, player: Player, brought: list[str] | None = None) -> None:
    """From now on this browser acts as `player`. Call `remember` on the response."""
    this_browser(request).delete()
    # Never adopt a secret that the browser came with: somebody else may have planted it.
    request.COOKIES[COOKIE] = secret = secrets.token_urlsafe(32)
    player.browsers.create(secret_hash=hashed(secret), brought=brought)


def forget(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Leaves this browser with no identity, and with no copy of a list for use offline."""
    this_browser(request).delete()
    request.COOKIES.pop(COOKIE, None)
    response.delete_cookie(COOKIE, samesite="Lax")
    return clear_offline_copies(response)


def clear_offline_copies(response: HttpResponse) -> HttpResponse:
    response["Clear-Site-Data"] = '"storage"'
    # Plain HTTP ignores that header, so sign-out.js acts on this, on the next page that opens.
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_CLEAR_COOKIE, "1", _A_YEAR, secure=secure, samesite="Lax")
    return response


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Keep this browser's identity for another year."""
    if secret := _secret(request):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, secret, _A_YEAR, secure=secure, httponly=True, samesite="Lax")
    return response


def own_lists(request: HttpRequest, deleted: bool = False) -> QuerySet[ArmyList]:
    lists = ArmyList.objects.filter(owner__browsers=hashed(_secret(request)))
    lists = lists.annotate(
        release_number=F("release__number"),
        current_number=F("release__game__current_release__number"),
    )
    return lists.filter(deleted__isnull=not deleted).order_by("-updated")


def own_list(request: HttpRequest, list_id: str, deleted: bool = False) -> ArmyList:
    owner = hashed(_secret(request))
    lists = list(ArmyList.objects.raw(_OWN_LIST, [list_id, owner])) if list_id.isalnum() else ()
    found = next((match for match in lists if bool(match.deleted) == deleted), None)
    if found is None and lists and not deleted:
        raise Http404("This list is in your bin. To go on with it, restore it from My lists.")
    if found is None:
        raise Http404(
            _cut_off(list_id)
            or "This browser has no list at this address. It was deleted, or it was made in "
            "another browser: sign in, or open your recovery link. To show a list to somebody "
            "else, send them its Share link."
        )
    return found


def bare(token: str) -> str:
    """Chat apps and sentences leave punctuation at the end of a link."""
    return re.split(r"[^A-Za-z0-9]", token)[0]


def shared_list(token: str) -> ShareLink:
    token = bare(token)
    link = ShareLink.objects.select_related("army_list", "version").filter(pk=token).first()
    if link is None:
        raise Http404(
            _cut_off(token)
            or "No list has this link. Check that it was copied exactly. If so, the list was "
            "deleted for good."
        )
    if link.revoked:
        raise Http404("The owner of this list has revoked this link. Ask them for a new one.")
    if link.army_list.deleted:
        raise Http404("The owner of this list has deleted it.")
    return link


def shared_state(token: str) -> tuple[object, ...] | None:
    """All that a link's page is made from, in one query. None if the link does not open."""
    return next(iter(sql.rows(_SHARED_STATE, bare(token))), None)


def _cut_off(token: str) -> str:
    if len(token) >= TOKEN_LENGTH:
        return ""
    return (
        f"This link is cut off: its code has {len(token)} characters, and a whole one has "
        f"{TOKEN_LENGTH}. Ask for it again."
    )
