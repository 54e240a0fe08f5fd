"""Records each way in that ends, whichever page or command ended it."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Model, signals
from django.dispatch import receiver
from django.utils import timezone

from armybuilder.closures.models import Kind
from armybuilder.closures.recording import identity, record
from armybuilder.games.models import Game
from armybuilder.lists.models import Browser, Player

ACCOUNT_FIELDS = ("password", "email", "is_active", "is_staff", "is_superuser")


def user_key(user: User) -> str:
    return identity(user.pk, user.date_joined)


def player_key(player: Player) -> str:
    return identity(player.pk, player.created)


def belongings(player: Player | None) -> list[str]:
    """The ids of a player's lists and events."""
    kinds = (player.lists, player.events) if player else ()
    return [key for rows in kinds for key in rows.values_list("pk", flat=True)]


def _changes(row: Model, fields: tuple[str, ...], saved: frozenset[str] | None) -> bool:
    values = {name: getattr(row, name) for name in fields if saved is None or name in saved}
    if row._state.adding or not values:
        return False
    return not row._meta.base_manager.filter(pk=row.pk, **values).exists()


@receiver(signals.pre_save, sender=User)
def _account_changes(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    if _changes(instance, ACCOUNT_FIELDS, update_fields):
        record(Kind.ACCOUNT, user_key(instance))


@receiver(signals.m2m_changed, sender=Game.editors.through)
def _editors_go(instance: User | Game, action: str, **_: Any) -> None:
    if action in ("pre_remove", "pre_clear"):
        users = [instance] if isinstance(instance, User) else instance.editors.all()
        record(Kind.ACCOUNT, *map(user_key, users))


@receiver(signals.pre_save, sender=Player)
def _link_changes(instance: Player, update_fields: frozenset[str] | None, **_: Any) -> None:
    if _changes(instance, ("recovery_hash",), update_fields):
        record(Kind.RECOVERY, player_key(instance))


@receiver(signals.pre_delete, sender=User)
def _user_goes(instance: User, **_: Any) -> None:
    record(Kind.USER, user_key(instance))


@receiver(signals.pre_delete, sender=Player)
def _player_goes(instance: Player, **_: Any) -> None:
    record(Kind.PLAYER, player_key(instance))
    record(Kind.DELETED, *belongings(instance))


@receiver(signals.pre_delete, sender=Browser)
def browser_goes(instance: Browser, **_: Any) -> None:
    record(Kind.BROWSER, instance.pk, heir=player_key(instance.player))


@receiver(signals.pre_delete, sender=Session)
def _session_ends(instance: Session, **_: Any) -> None:
    if instance.expire_date > timezone.now():
        record(Kind.SESSION, instance.pk)
