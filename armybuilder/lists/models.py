"""A list is a chain of versions, each a whole document. No document is ever rewritten."""

import secrets
import string
from enum import StrEnum

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from armybuilder.games.models import Release
from rules.army.model import Army
from rules.errors import InputError

DOCUMENT_FORMAT = 1
# Letters and digits only, so that chat apps keep a link whole. Twelve of them are 71 bits.
TOKEN_LENGTH = 12
_TOKEN_ALPHABET = string.ascii_letters + string.digits


def new_token() -> str:
    return "".join(secrets.choice(_TOKEN_ALPHABET) for _ in range(TOKEN_LENGTH))


def read_army(version: int, document: str) -> Army:
    if version > DOCUMENT_FORMAT:
        raise InputError("This list was saved by a newer Army Builder. Upgrade to open it.")
    return msgspec.json.decode(document, type=Army)


class Player(models.Model):
    """Whoever owns some lists: a guest, or the holder of an account."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    # A guest's recovery link. Like a browser's secret, it is kept only as a hash.
    recovery_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    recovery_made = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Player {self.pk}"


class Browser(models.Model):
    """One cookie that acts as a player."""

    # A hash, so that the database alone lets nobody act as the player.
    secret_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    # If it came by a recovery link, the ids of the lists and events that it already had.
    brought = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"A browser of player {self.player_id}"


class Judged(models.Model):
    """What the evaluator said of a list. `verdicts` renews it once the engine is another."""

    # A value of rules.tree.verdict.Verdict, and why, in a few words.
    verdict = models.CharField(max_length=12, blank=True, default="")
    reason = models.TextField(blank=True, default="")
    engine = models.CharField(max_length=16, blank=True, default="")

    class Meta:
        abstract = True


class ArmyList(Judged):
    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="lists")
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True, blank=True)
    # That of the newest version.
    release = models.ForeignKey(Release, models.PROTECT, related_name="lists")
    # What the evaluator said of the newest version, so that "My lists" need not load any game.
    name = models.TextField()
    game_name = models.TextField()
    faction_name = models.TextField()
    points = models.DecimalField(max_digits=15, decimal_places=3)
    limit = models.DecimalField(max_digits=15, decimal_places=3, null=True)
    # Recognises a repeat of the request that made it, until it is edited or deleted.
    origin = models.CharField(max_length=64, blank=True, default="")
    # For a copy: the id of the owner's list that it was made from, or the path of the link.
    original = models.TextField(blank=True, default="")
    # The size of the documents of all its versions. Whoever adds a version adds to it.
    stored_bytes = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["owner", "-updated"])]
        constraints = [
            models.UniqueConstraint(
                fields=["origin"], condition=~models.Q(origin=""), name="one_list_per_request"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.pk])


class Kind(StrEnum):
    """What made a version, where that was not one of `rules.editing.edits`."""

    START = "start"
    UNDO = "undo"
    REDO = "redo"
    RESTORE = "restore"
    UPGRADE = "upgrade"
    DRAFT = "draft"
    PROPOSAL = "proposal"
    BATTLE_PLAN = "battle-plan"


class ListVersion(Judged):
    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    release = models.ForeignKey(Release, models.PROTECT, related_name="list_versions")
    format = models.PositiveSmallIntegerField(default=DOCUMENT_FORMAT)
    document = models.TextField()
    # For the history. Versions from before it was noted have none.
    points = models.DecimalField(max_digits=15, decimal_places=3, null=True)
    # A `Kind`, or the kind of the edit that made it. Old versions may have none.
    kind = models.CharField(max_length=20, blank=True, default="")
    # What its owner has called it.
    name = models.TextField(blank=True, default="")
    # That edit in words, and a key by which a retry of that edit is recognised.
    summary = models.TextField()
    edit_key = models.CharField(max_length=64)
    # The browser tab that made it. A tab is never out of date for its own edits.
    tab = models.CharField(max_length=32)
    # The numbers of the versions that undo and redo would bring back.
    undo = models.PositiveIntegerField(null=True)
    redo = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["army_list", "number"], name="unique_version_number"),
            models.UniqueConstraint(fields=["army_list", "edit_key"], name="unique_edit_key"),
        ]

    def __str__(self) -> str:
        return f"Version {self.number}: {self.summary}"

    @property
    def army(self) -> Army:
        return read_army(self.format, self.document)


class OversizeList(models.Model):
    """A list past the limits on size that this site has held, and so takes back from a file.

    It outlasts the list, and says nothing of it or of its owner.
    """

    fingerprint = models.CharField(max_length=64, primary_key=True)
    size = models.BigIntegerField()

    def __str__(self) -> str:
        return f"A list of {self.size:,} bytes"


class ShareLink(models.Model):
    """Lets whoever holds its token read a list. It shares nothing with the list's own address."""

    token = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="links")
    created = models.DateTimeField(auto_now_add=True)
    # What it is frozen at. With none, it follows the list.
    version = models.ForeignKey(ListVersion, models.CASCADE, null=True, related_name="links")
    # The row stays, so that its holder can be told.
    revoked = models.DateTimeField(null=True, blank=True)
    # Recognises a repeat of the request that froze it.
    origin = models.CharField(max_length=64, blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["army_list"],
                condition=models.Q(version=None, revoked=None),
                name="one_following_link",
            ),
            models.UniqueConstraint(
                fields=["army_list", "origin"],
                condition=~models.Q(origin=""),
                name="one_link_per_request",
            ),
        ]

    def __str__(self) -> str:
        return f"Link to {self.army_list_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])


class Battle(models.Model):
    """The game that one player is playing with one list, or with a game's example."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="battles")
    army_list = models.ForeignKey(ArmyList, models.CASCADE, null=True, related_name="battles")
    # In place of a stored list: the slug of a game, for its example, or a frozen link's path.
    example = models.TextField(blank=True)
    updated = models.DateTimeField(auto_now_add=True)
    # The list as it stood when the game began.
    release = models.ForeignKey(Release, models.PROTECT, related_name="battles")
    format = models.PositiveSmallIntegerField(default=DOCUMENT_FORMAT)
    document = models.TextField()
    # The events, as rules.tracker.events writes them.
    log = models.TextField()
    # The path of the opponent's shared list, or else the list that came as a file or as text.
    opponent = models.TextField(blank=True)
    opponent_release = models.ForeignKey(Release, models.SET_NULL, null=True, related_name="+")
    opponent_document = models.TextField(blank=True, default="")
    # Counts every change, undo too. The keys of the latest are how a retry is recognised.
    revision = models.PositiveIntegerField(default=0)
    keys = models.JSONField(default=list)
    # True while another game with the same list is the one that is going on.
    set_aside = models.BooleanField(default=False)
    # Once it is over: when, and what the list's record shows, as results.Summary has it.
    ended = models.DateTimeField(null=True, blank=True)
    summary = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "army_list"],
                condition=models.Q(set_aside=False),
                name="one_battle_per_list",
            ),
            models.UniqueConstraint(
                fields=["player", "example"],
                condition=models.Q(army_list=None, set_aside=False),
                name="one_battle_per_example",
            ),
        ]

    def __str__(self) -> str:
        return f"Game of {self.army_list_id or self.example}"

    @property
    def army(self) -> Army:
        return read_army(self.format, self.document)


class Holding(models.Model):
    """How many of a unit or detachment a player owns. Without one, they have not said."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="collection")
    # The game's slug and the entry's id, which both outlast a release.
    game = models.TextField()
    entry = models.TextField()
    name = models.TextField()
    count = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "entry"], name="one_exclusion")
        ]

    def __str__(self) -> str:
        return self.name
