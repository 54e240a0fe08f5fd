"""Signing in, merging two players, and erasing one.

Signing in ties the browser's cookie to the account's player. It opens no Django session, so a
list costs the same to reach for everyone, and a cookie that lasts a year never opens the admin.
"""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User, update_last_login
from django.db import transaction
from django.db.models import ManyToOneRel
from django.http import HttpRequest

from armybuilder.accounts.closing import player_key
from armybuilder.accounts.models import Account
from armybuilder.accounts.usernames import folded
from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.games.models import DraftEdit
from armybuilder.jobs.models import Job
from armybuilder.lists import access
from armybuilder.lists.models import Browser, Player
from armybuilder.play.set_aside import set_aside


def signed_in_user(request: HttpRequest) -> User | None:
    player = access.known_player(request)
    return player.user if player else None


@transaction.atomic
def sign_in(request: HttpRequest, user: User) -> int:
    """Gives the number of lists that the account adopted from this browser."""
    player, _ = Player.objects.get_or_create(user=user)
    guest, adopted = access.known_player(request), access.own_lists(request).count()
    if guest and not guest.user_id:
        merge(guest, player)
    else:
        adopted = 0
    access.become(request, player)
    update_last_login(User, user)
    return adopted


def keep_account(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Follows a new name or address, whoever made the change."""
    if update_fields is None or update_fields & {"username", "email"}:
        Account.objects.update_or_create(
            user=instance, defaults={"folded_name": folded(instance.username)}
        )
        changed = Account.objects.filter(user=instance).exclude(confirmed_email=instance.email)
        changed.update(confirmed_email="")


def sign_out_if_locked(instance: User, **_: Any) -> None:
    """A new password or a closed account signs every browser out, whoever made the change."""
    # Django sets `_password` for a new password, but not when it only renews the hash.
    if getattr(instance, "_password", None) is not None or not instance.is_active:
        Browser.objects.filter(player__user=instance).delete()


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Moves all that a guest has. Their link and browsers end, so as not to gain `into`'s lists."""
    list(Player.objects.select_for_update().filter(pk__in=[guest.pk, into.pk]).order_by("pk"))
    guest.browsers.all().delete()
    for game, entry in into.collection.values_list("game", "entry"):
        guest.collection.filter(game=game, entry=entry).delete()
    for battle in guest.battles.filter(set_aside=False):
        going = into.battles.filter(set_aside=False, example=battle.example)
        if rival := going.filter(army_list=battle.army_list).first():
            set_aside(min(battle, rival, key=lambda played: played.updated))
    for relation in Player._meta.related_objects:
        if isinstance(relation, ManyToOneRel):
            column = relation.field.name
            relation.field.model._default_manager.filter(**{column: guest}).update(**{column: into})
    record(Kind.MERGED, player_key(guest), heir=player_key(into))
    guest.delete()


def is_last_admin(user: User) -> bool:
    return list(User.objects.filter(is_superuser=True, is_active=True)) == [user]


@transaction.atomic
def erase(player: Player) -> None:
    # The planner's answers hold copies of the lists.
    for list_id in player.lists.values_list("pk", flat=True):
        Job.objects.filter(arguments__list_id=list_id).delete()
    if player.user:
        DraftEdit.objects.filter(user=player.user).update(editor="A deleted account")
        about_users = LogEntry.objects.filter(content_type__model="user")
        about_users.filter(object_id=str(player.user.pk)).delete()
    (player.user or player).delete()
