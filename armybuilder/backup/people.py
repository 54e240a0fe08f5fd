"""Who can get into a site and what they own, as plain data that outlasts its tables."""

from collections import defaultdict
from datetime import datetime

import msgspec
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session

from armybuilder.accounts.closing import player_key, user_key
from armybuilder.accounts.models import Account
from armybuilder.closures.models import Absentees
from armybuilder.events.models import Event
from armybuilder.games.models import Game
from armybuilder.lists.models import ArmyList, Browser, Player, ShareLink


class UserState(msgspec.Struct):
    pk: int
    date_joined: datetime
    username: str
    last_login: datetime | None
    password: str
    email: str
    is_active: bool
    is_staff: bool
    is_superuser: bool
    confirmed_email: str
    games: set[str]


class PlayerState(msgspec.Struct):
    pk: int
    created: datetime
    recovery_hash: str | None
    recovery_made: datetime | None
    user: str | None
    # What each brought, by the hash of its secret.
    browsers: dict[str, list[str] | None]


class People(msgspec.Struct):
    """Users and players go by their `identity`, here and in closures."""

    users: dict[str, UserState] = {}
    players: dict[str, PlayerState] = {}
    # Of each list and event.
    owners: dict[str, str] = {}
    binned: dict[str, datetime] = {}
    revoked: dict[str, datetime] = {}
    open_links: set[str] = set()
    sessions: set[str] = set()
    games: set[str] = set()

    def overlaps(self, other: "People") -> bool:
        return bool(self.users.keys() & other.users or self.players.keys() & other.players)


def read_people() -> People:
    people = People()
    games, browsers = defaultdict(set), defaultdict[int, dict[str, list[str] | None]](dict)
    for slug, editor in Game.objects.values_list("slug", "editors"):
        people.games.add(slug)
        games[editor].add(slug)
    for secret, player_id, brought in Browser.objects.values_list("pk", "player", "brought"):
        browsers[player_id][secret] = brought
    confirmed = dict(Account.objects.values_list("user", "confirmed_email"))
    users: dict[int | None, str] = {}
    for user in User.objects.iterator():
        users[user.pk] = user_key(user)
        more = {"pk": user.pk, "confirmed_email": confirmed.get(user.pk, "")}
        state = vars(user) | more | {"games": games[user.pk]}
        people.users[user_key(user)] = msgspec.convert(state, UserState)
    players = {}
    for player in Player.objects.iterator():
        players[player.pk] = player_key(player)
        held = {"pk": player.pk, "user": users.get(player.user_id), "browsers": browsers[player.pk]}
        people.players[player_key(player)] = msgspec.convert(vars(player) | held, PlayerState)
    for key, owner, deleted in ArmyList.objects.values_list("pk", "owner", "deleted"):
        people.owners[key] = players[owner]
        if deleted:
            people.binned[key] = deleted
    people.owners |= {
        key: players[owner] for key, owner in Event.objects.values_list("pk", "owner")
    }
    for token, revoked in ShareLink.objects.values_list("pk", "revoked"):
        if revoked:
            people.revoked[token] = revoked
        else:
            people.open_links.add(token)
    people.sessions = set(Session.objects.values_list("pk", flat=True))
    return people


def with_absentees(people: People) -> People:
    row = Absentees.objects.first()
    absent = msgspec.json.decode(row.people, type=People) if row else People()
    return msgspec.structs.replace(
        people, users=absent.users | people.users, players=absent.players | people.players
    )


def keep_absentees(former: People, wanted: set[str]) -> None:
    """Those of `former` whom the site no longer has, as far as a closure speaks of them."""
    gone = wanted - set(map(player_key, Player.objects.iterator()))
    players = {key: player for key, player in former.players.items() if key in gone}
    gone |= {player.user for player in players.values() if player.user}
    gone -= set(map(user_key, User.objects.iterator()))
    users = {key: user for key, user in former.users.items() if key in gone}
    Absentees.objects.all().delete()
    if users or players:
        Absentees.objects.create(people=msgspec.json.encode(People(users, players)).decode())
