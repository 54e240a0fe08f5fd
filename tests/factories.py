"""Factories for a draft's rows, and for what players store. `ReleaseFactory` publishes a draft."""

import secrets

import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory

from armybuilder.events.models import Event
from armybuilder.games import models
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from armybuilder.lists import access, store
from armybuilder.lists.models import ArmyList, Player
from rules.editing.picking import new_army


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence("user-{}".format)
    password = factory.django.Password("a long password")


class GameFactory(DjangoModelFactory):
    class Meta:
        model = models.Game

    name = factory.Sequence("Game {}".format)
    slug = factory.Sequence("game-{}".format)


class FactionFactory(DjangoModelFactory):
    class Meta:
        model = models.Faction

    game = factory.SubFactory(GameFactory)
    name = factory.Sequence("Faction {}".format)


class TraitFactory(DjangoModelFactory):
    class Meta:
        model = models.Trait

    faction = factory.SubFactory(FactionFactory)
    name = factory.Sequence("Trait {}".format)


class DetachmentFactory(DjangoModelFactory):
    class Meta:
        model = models.Detachment

    faction = factory.SubFactory(FactionFactory)
    name = factory.Sequence("Detachment {}".format)


class SlotFactory(DjangoModelFactory):
    class Meta:
        model = models.Slot

    class Params:
        trait = factory.SubFactory(
            TraitFactory, faction=factory.SelfAttribute("..detachment.faction")
        )

    detachment = factory.SubFactory(DetachmentFactory)
    target = factory.SelfAttribute("trait.data_id")
    name = factory.SelfAttribute("trait.name")


class UnitFactory(DjangoModelFactory):
    class Meta:
        model = models.Unit

    class Params:
        points = 100
        # The Trait of the slot that it fills.
        slot = None

    faction = factory.SubFactory(FactionFactory)
    name = factory.Sequence("Unit {}".format)
    kind = "unit"
    costs = factory.LazyAttribute(lambda unit: {"pts": unit.points})
    traits = factory.LazyAttribute(
        lambda unit: [{"target": unit.slot.data_id, "primary": True}] if unit.slot else []
    )


class OptionFactory(DjangoModelFactory):
    class Meta:
        model = models.Option

    class Params:
        points = 5

    parent = factory.SubFactory(UnitFactory)
    name = factory.Sequence("Option {}".format)
    costs = factory.LazyAttribute(lambda option: {"pts": option.points})


class LeaderRuleFactory(DjangoModelFactory):
    class Meta:
        model = models.ArmyRule

    class Params:
        trait = factory.SubFactory(TraitFactory, faction__game=factory.SelfAttribute("...game"))

    game = factory.SubFactory(GameFactory)
    kind = "leader"
    name = "Leader"
    details = factory.LazyAttribute(lambda rule: {"trait": rule.trait.data_id, "title": "leader"})


class ReleaseFactory(DjangoModelFactory):
    class Meta:
        model = models.Release

    game = factory.SubFactory(GameFactory)

    @classmethod
    def _create(cls, model_class, game):
        return publish(game)


class PlayerFactory(DjangoModelFactory):
    """`PlayerFactory(client=client)` also makes that client act as the player."""

    class Meta:
        model = Player
        skip_postgeneration_save = True

    @factory.post_generation
    def client(self, create, client):
        if client:
            client.cookies[access.COOKIE] = secret = secrets.token_urlsafe(32)
            self.browsers.create(secret_hash=access.hashed(secret))


class ListFactory(DjangoModelFactory):
    """An empty list of a published game's first faction, unless it is given an `army`."""

    class Meta:
        model = ArmyList

    class Params:
        name = factory.Sequence("List {}".format)
        limit = 1500

    owner = factory.SubFactory(PlayerFactory)
    game = factory.LazyFunction(lambda: find_game("chaos"))
    army = factory.LazyAttribute(
        lambda o: new_army(o.game, o.game.factions[0].key, o.name, o.limit)
    )

    @classmethod
    def _create(cls, model_class, owner, game, army):
        return store.create(owner, army, game, "Started the list")


class EventFactory(DjangoModelFactory):
    class Meta:
        model = Event

    owner = factory.SubFactory(PlayerFactory)
    name = factory.Sequence("Event {}".format)
    release_id = factory.LazyFunction(lambda: find_game("chaos").release)
    limit = 1500
