"""Applying one edit."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armybuilder.builder.forms import FORMS
from armybuilder.builder.forms.base import ChangeForm
from armybuilder.builder.overwrites import overwrites
from armybuilder.builder.view_state import ViewState
from armybuilder.builder.views.page import render_builder
from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest, with_outcome
from armybuilder.lists import access, room, stale, store
from armybuilder.lists.models import Kind
from armybuilder.lists.store import Change, Saved
from armybuilder.presenters.forms import EditStamp
from rules.editing import edits
from rules.errors import InputError
from rules.tree.nodes import DETACHMENT
from rules.tree.settings import is_army_setting

# These show in the page by themselves, and need no word on top.
_QUIET = (
    *(edits.SetOption, edits.SetSize, edits.SetCount, edits.SetTrait, edits.Pair, edits.Reorder),
    *(edits.Rename, edits.Annotate, edits.SetLimit, edits.SetTrigger),
)


@require_POST
def edit(request: HtmxRequest, list_id: str, action: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    view = ViewState.read(request.POST)
    data = request.POST.copy()
    data.update(request.GET)
    # The version that the edit met, and whether another tab had changed the list before it.
    met: list[tuple[Saved, bool]] = []
    try:
        form, stamp, key = _read(action, data)

        def apply(current: Saved) -> Change:
            if not met:
                room.charge_edit(request, army_list.owner_id, current.army)
            runs = stale.changes_elsewhere(current, stamp["version"], stamp["tab"])
            met[:] = [(current, bool(runs))]
            change = form.change(current)
            stale.refuse_if_lossy(current, change, runs, partial(overwrites, change))
            return change

        saved, change = store.save_edit(army_list, key, stamp["tab"], apply)
    except InputError as error:
        is_news = met and met[0][1] and not isinstance(error, stale.ChangedElsewhereError)
        cause = f"The list was changed in another tab. {error}" if is_news else error
        message = f"{cause} Nothing was changed."
        response = render_builder(request, store.newest(army_list), view, 400, error=message)
        return with_outcome(response, message)

    new = saved.report.tree.by_ref.get(change.ref) if change else None
    if new and is_army_setting(new):
        view = replace(view, open=new.ref)
    if new and new.role is DETACHMENT and new.is_frame:
        view = replace(view, into=new.ref)
    if not request.htmx:
        return redirect(army_list.get_absolute_url() + view.query())
    message = _message(met[0][0], change) if change else ""
    if met and met[0][1]:
        message = f"The list had been changed in another tab, and is now up to date. {message}"
    response = render_builder(request, saved, view, message=message, new=new.ref if new else "")
    return with_outcome(response)


def _read(action: str, data: QueryDict) -> tuple[ChangeForm, dict[str, Any], str]:
    """The edit's form, its stamp, and what identifies a retry of it."""
    if action not in FORMS:
        raise InputError(f"There is no edit called “{action[:60]}”.")
    stamp, form = EditStamp(data), FORMS[action](data)
    for checked in (stamp, form):
        if not checked.is_valid():
            raise InputError(first_error(checked))
    # One page gives all its forms the same key, so a retry is that key with the same request.
    return form, stamp.cleaned_data, store.edit_key((stamp.cleaned_data, action, form.cleaned_data))


def _message(before: Saved, change: Change) -> str:
    if change.kind == Kind.UNDO:
        return f"Undone: {before.version.summary}"
    if change.kind == Kind.REDO:
        return f"Redone: {change.summary}"
    return "" if isinstance(change.edit, _QUIET) else change.summary
