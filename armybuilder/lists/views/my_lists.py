"""This browser's lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.lists import access

_RECENTLY_DELETED = 10


@require_safe
@never_cache
def my_lists(request: HttpRequest) -> HttpResponse:
    context = {
        "lists": access.own_lists(request),
        "deleted": access.own_lists(request, deleted=True).order_by("-deleted")[:_RECENTLY_DELETED],
    }
    return access.remember(request, render(request, "lists/my_lists.html", context))


@require_POST
def delete(request: HttpRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    army_list.deleted = timezone.now()
    army_list.save(update_fields=["deleted"])
    return redirect("my-lists")


@require_POST
def restore(request: HttpRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id, deleted=True)
    army_list.deleted = None
    army_list.save(update_fields=["deleted"])
    return redirect("my-lists")
