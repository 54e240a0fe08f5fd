"""Marking a unit or a detachment as owned, or as not."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armybuilder.builder.view_state import ViewState
from armybuilder.builder.views.page import render_builder
from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, store
from armybuilder.presenters.forms import OwnershipForm
from rules.errors import InputError


@require_POST
def owned(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved, data = store.newest(access.own_list(request, list_id)), request.POST.copy()
    data.update(request.GET)
    form = OwnershipForm(data)
    if not form.is_valid():
        raise InputError(first_error(form))
    message, view = form.save(saved), ViewState.read(request.POST)
    if request.htmx:
        return render_builder(request, saved, view, message=message)
    return redirect(saved.army_list.get_absolute_url() + view.query())
