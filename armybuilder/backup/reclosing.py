"""Closing again, in a site that has just been restored, what was closed since its backup."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Model

from armybuilder.accounts import players, recovery
from armybuilder.accounts.closing import ACCOUNT_FIELDS
from armybuilder.accounts.models import Account
from armybuilder.backup.people import People
from armybuilder.closures.models import Closure, Kind
from armybuilder.common.first_admin import has_admin
from armybuilder.events.models import Event
from armybuilder.events.publishing import withdraw_again
from armybuilder.games.models import Game
from armybuilder.lists.models import ArmyList, Battle, Browser, Player, ShareLink


class Reclosing:
    """`backup` is what the tables now hold, and `former` what they held until the restore."""

    def __init__(self, backup: People, former: People, closures: list[Closure]) -> None:
        self.backup, self.former = backup, former
        self.closures: dict[str, list[Closure]] = defaultdict(list)
        for closure in closures:
            self.closures[closure.kind].append(closure)
        self.merged = {c.subject: c.heir for c in self.closures[Kind.MERGED]}
        self.erased = self._subjects(Kind.PLAYER) - self.merged.keys()
        self.user_ids = {key: user.pk for key, user in backup.users.items()}
        self.player_ids = {key: player.pk for key, player in backup.players.items()}
        # Those who get the browsers and the recovery link that they had until the restore.
        self.changed_players: set[str] = set()
        self.counts: Counter[str] = Counter()
        self.renamed: dict[str, str] = {}

    def run(self) -> None:
        had_admin = has_admin()
        erased_users = self._subjects(Kind.USER) & self.user_ids.keys()
        # Their names are free for whoever has taken them since.
        for key in erased_users:
            User.objects.filter(pk=self.user_ids[key]).update(username=f" {key}")
        self._hand_over()
        self._erase(erased_users)
        self._close_links()
        self._close_browsers()
        self._update_accounts()
        if had_admin and not has_admin():
            for key, user in self.former.users.items():
                if user.is_superuser and user.is_active:
                    self._set_account(self._user(key), key)

    def _subjects(self, kind: Kind) -> set[str]:
        return {closure.subject for closure in self.closures[kind]}

    def _belonging(self, key: str) -> ArmyList | Event | None:
        if key not in self.backup.owners:
            return None
        return ArmyList.objects.filter(pk=key).first() or Event.objects.filter(pk=key).first()

    def _last_heir(self, key: str) -> str:
        for _ in self.merged:
            if key not in self.merged:
                break
            key = self.merged[key]
        return key

    def _hand_over(self) -> None:
        """What has changed hands goes to its new owner, who would otherwise have no way to it."""
        for closure in self.closures[Kind.COPIED]:
            row, owner = self._belonging(closure.subject), self.former.owners.get(closure.heir)
            if row and owner and closure.heir not in self.backup.owners:
                recovery.keep_copy(row, self._player(owner))
        for closure in self.closures[Kind.MOVED]:
            row, heir = self._belonging(closure.subject), self._last_heir(closure.heir)
            if row and self._is_known(heir) and row.owner != (player := self._player(heir)):
                played = Battle.objects.filter(army_list=row.pk)
                if not played.filter(player=player).exists():
                    played.filter(player=row.owner).update(player=player)
                row.owner = player
                row.save(update_fields=["owner"])
        for key in self.merged.keys() & self.backup.players:
            if self._is_known(heir := self._last_heir(key)):
                players.merge(Player.objects.get(pk=self.player_ids.pop(key)), self._player(heir))

    def _erase(self, users: set[str]) -> None:
        for key in list(self.player_ids):
            if self._last_heir(key) in self.erased:
                player = Player.objects.get(pk=self.player_ids.pop(key))
                self.counts["erased player"] += not player.user_id
                players.erase(player)
        for key in users:
            User.objects.filter(pk=self.user_ids.pop(key)).delete()
            self.counts["erased player"] += 1
        for key in self._subjects(Kind.DELETED):
            if row := self._belonging(key):
                self.counts["deleted event" if isinstance(row, Event) else "deleted list"] += 1
                row.delete()

    def _close_links(self) -> None:
        for closure in self.closures[Kind.LINK]:
            if closure.subject in self.backup.open_links:
                link = ShareLink.objects.filter(pk=closure.subject, revoked=None)
                self.counts["revoked link"] += link.update(revoked=closure.time, origin="")
        for closure in self.closures[Kind.WITHDRAWN]:
            self.counts["revoked link"] += withdraw_again(closure.subject, closure.time)
        taken_out = self.former.owners.keys() - self.former.binned
        for closure in self.closures[Kind.BINNED]:
            if closure.subject not in taken_out:
                row = ArmyList.objects.filter(pk=closure.subject, deleted=None)
                self.counts["deleted list"] += row.update(deleted=closure.time, origin="")

    def _close_browsers(self) -> None:
        for key in self._subjects(Kind.SESSION) & self.backup.sessions:
            self.counts["signed-out browser"] += Session.objects.filter(pk=key).delete()[0]
        for closure in self.closures[Kind.BROWSER]:
            if closure.heir in self.backup.players:
                self.changed_players.add(closure.heir)
                if closure.subject in self.backup.players[closure.heir].browsers:
                    browser = Browser.objects.filter(pk=closure.subject)
                    self.counts["signed-out browser"] += browser.delete()[0]
        for key in self._subjects(Kind.RECOVERY) & self.player_ids.keys():
            self.changed_players.add(key)
            now, then = self.former.players.get(key), self.backup.players.get(key)
            link = (now.recovery_hash, now.recovery_made) if now else (None, None)
            self.counts["revoked link"] += bool(then and then.recovery_hash not in (None, link[0]))
            Player.objects.filter(pk=self.player_ids[key]).update(
                recovery_hash=link[0], recovery_made=link[1]
            )
        Browser.objects.bulk_create(self._current_browsers(), 200, ignore_conflicts=True)

    def _current_browsers(self) -> Iterator[Browser]:
        # The backup may be the newer of the two.
        closed = set(Closure.objects.filter(kind=Kind.BROWSER).values_list("subject", "heir"))
        for key in self.changed_players & self.player_ids.keys() & self.former.players.keys():
            for secret, brought in self.former.players[key].browsers.items():
                if (secret, key) not in closed:
                    yield Browser(pk=secret, player_id=self.player_ids[key], brought=brought)

    def _update_accounts(self) -> None:
        changed = self._subjects(Kind.ACCOUNT)
        for key in self.user_ids.keys() & self.backup.users.keys() & self.former.users.keys():
            then, now = self.backup.users[key], self.former.users[key]
            row = User.objects.filter(pk=then.pk)
            # A sign-in ends the reset links that were issued before it.
            if now.last_login and now.last_login > (then.last_login or then.date_joined):
                row.update(last_login=now.last_login)
            if key not in changed:
                continue
            self.counts["changed account"] += 1
            self._set_account(user := row.get(), key)
            # No right that the backup lacks, and none that has been taken away.
            lacked = [f for f in ("is_active", "is_staff", "is_superuser") if not getattr(then, f)]
            row.update(**dict.fromkeys(lacked, False))
            games = now.games if then.is_superuser else now.games & then.games
            games |= then.games - self.former.games
            user.edited_games.set(Game.objects.filter(slug__in=games))

    def _set_account(self, user: User, key: str) -> None:
        state = self.former.users[key]
        User.objects.filter(pk=user.pk).update(**{f: getattr(state, f) for f in ACCOUNT_FIELDS})
        Account.objects.filter(user=user).update(confirmed_email=state.confirmed_email)

    def _is_known(self, key: str) -> bool:
        return key not in self.erased and (key in self.player_ids or key in self.former.players)

    def _player(self, key: str) -> Player:
        """One who is newer than the backup comes along."""
        self.changed_players.add(key)
        if key not in self.player_ids:
            state = self.former.players[key]
            user = self._user(state.user) if state.user else None
            player = Player.objects.filter(user=user).first() if user else None
            if player is None:
                player = Player.objects.create(pk=_if_free(Player, state.pk), user=user)
                Player.objects.filter(pk=player.pk).update(
                    created=state.created,
                    recovery_hash=state.recovery_hash,
                    recovery_made=state.recovery_made,
                )
            self.player_ids[key] = player.pk
        return Player.objects.get(pk=self.player_ids[key])

    def _user(self, key: str) -> User:
        if key not in self.user_ids:
            state = self.former.users[key]
            name, number = state.username, 1
            while User.objects.filter(username=name).exists():
                number += 1
                name = self.renamed[state.username] = f"{state.username[:140]}{number}"
            user = User.objects.create(
                pk=_if_free(User, state.pk),
                username=name,
                date_joined=state.date_joined,
                last_login=state.last_login,
            )
            self._set_account(user, key)
            User.objects.filter(pk=user.pk).update(is_staff=False, is_superuser=False)
            self.user_ids[key] = user.pk
        return User.objects.get(pk=self.user_ids[key])


def _if_free(table: type[Model], number: int) -> int | None:
    return None if table._base_manager.filter(pk=number).exists() else number
