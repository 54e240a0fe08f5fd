"""The filters above a table."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from armybuilder.games.editors import editable_games
from armybuilder.games.models import Entry, Faction, Game, Slot, Trait

Choices = Iterable[tuple[Any, str]]


def row_key(text: str | None) -> int:
    """The primary key that a URL gives, or else one that no row has."""
    return int(text) if text and text.isdecimal() and len(text) < 18 else 0


def chosen_game(request: HttpRequest) -> Game | None:
    games = editable_games(request).defer("snapshot")
    return games.filter(pk=row_key(request.GET.get("game"))).first()


def factions_of(game: Game | None) -> QuerySet[Faction]:
    rows = Faction.objects.filter(game=game).only("name", "is_system", "game")
    return rows.order_by("-is_system", "name")


class _Filter(admin.SimpleListFilter):
    """A value that is not on offer, such as a faction of the game chosen before, is let go."""

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        offered = any(str(key) == self.value() for key, _ in self.lookup_choices)
        return queryset.filter(self.condition(request, str(self.value()))) if offered else queryset

    def condition(self, request: HttpRequest, value: str) -> Q:
        raise NotImplementedError


class GameFilter(_Filter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        self._path = model_admin.game_path
        return list(editable_games(request).values_list("pk", "name"))

    def condition(self, request: HttpRequest, value: str) -> Q:
        return Q(**{self._path: value})


class FactionFilter(_Filter):
    """Appears once a game is chosen."""

    title = parameter_name = "faction"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        rows = factions_of(chosen_game(request))
        return [(row.pk, "Shared by all" if row.is_system else row.name) for row in rows]

    def condition(self, request: HttpRequest, value: str) -> Q:
        return Q(faction=value)


def slot_in(traits: list[dict[str, Any]]) -> str:
    return next((str(link["target"]) for link in traits if link.get("primary")), "")


class SlotFilter(_Filter):
    title = parameter_name = "slot"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        self._game = chosen_game(request)
        used = Slot.objects.filter(detachment__faction__game=self._game).values("target")
        traits = Trait.objects.filter(game=self._game, data_id__in=used).order_by("name")
        return list(dict(traits.values_list("data_id", "name")).items())

    def condition(self, request: HttpRequest, value: str) -> Q:
        """In Python, since SQLite cannot search a JSON list."""
        roots = Entry.objects.filter(faction__game=self._game, parent=None)
        rows = list(roots.values_list("pk", "data_id", "target", "traits"))
        fillers = {data_id for _, data_id, _, traits in rows if slot_in(traits) == value}
        keys = [
            pk
            for pk, _, target, traits in rows
            if (slot_in(traits) == value if slot_in(traits) else target in fillers)
        ]
        return Q(pk__in=keys)


class HiddenFilter(_Filter):
    title = "hidden"
    parameter_name = "is_hidden"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        self._has_links = issubclass(model_admin.model, Entry)
        return [("yes", "Hidden"), ("no", "Not hidden")]

    def condition(self, request: HttpRequest, value: str) -> Q:
        hidden = Q(hidden=True)
        if self._has_links:
            targets = Entry.objects.filter(hidden=True, shared=True)
            if game := chosen_game(request):
                targets = targets.filter(faction__game=game)
            hidden |= Q(target__in=targets.values("data_id"))
        return hidden if value == "yes" else ~hidden
