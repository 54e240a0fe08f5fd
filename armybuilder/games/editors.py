"""Who may edit and publish which game. Every admin page goes through here."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.games.models import Game


def is_site_admin(request: HttpRequest) -> bool:
    """Only they add and delete games, and name their editors."""
    return bool(request.user.is_active and request.user.is_staff and request.user.is_superuser)


def editable_games(request: HttpRequest) -> QuerySet[Game]:
    if is_site_admin(request):
        return Game.objects.all()
    if request.user.is_active and request.user.is_staff:
        return Game.objects.filter(editors=request.user.pk)
    return Game.objects.none()


def game_to_edit(request: HttpRequest, pk: int) -> Game:
    game = get_object_or_404(Game, pk=pk)
    if not editable_games(request).filter(pk=pk).exists():
        raise PermissionDenied(f"You are not an editor of {game.name}.")
    return game
