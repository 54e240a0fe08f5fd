"""The player's collection: how many of each unit they own."""

from collections import Counter
from itertools import starmap

from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.builder.view_state import ViewState
from armybuilder.builder.views.page import render_builder
from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, collection, store
from armybuilder.lists.store import Saved
from armybuilder.presenters.forms import OwnershipForm
from rules.choices import catalogue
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


def _kinds(saved: Saved) -> list[tuple[str, dict[str, str]]]:
    """Under each heading, names by entry: the list's, the rest of its catalogue, and any others."""
    report = saved.report
    sections = [("In this list", {i.offer.id: i.name for i in collection.ownable(report)})]
    for detachment in report.tree.root.detachments[:1]:
        offered = catalogue.units(report, detachment).sections
        sections += [(each.name, {i.entry: i.name for i in each.items}) for each in offered]
    sections.append(("Others", dict(collection.holdings(saved).values_list("entry", "name"))))
    seen: set[str] = set()
    for _, names in sections:
        for entry in seen & names.keys():
            del names[entry]
        seen |= names.keys()
    return [(heading, names) for heading, names in sections if names]


def _posted(saved: Saved, data: QueryDict) -> dict[str, tuple[str, int | None]]:
    """Only what was changed on the page, as another tab may have changed the rest."""
    counts, known = {}, collection.owned(saved)
    field = OwnershipForm.base_fields["count"]
    for entry, name in (pair for _, names in _kinds(saved) for pair in names.items()):
        if data.get(f"own-{entry}") != data.get(f"was-{entry}"):
            try:
                counts[entry] = name, field.clean(data.get(f"own-{entry}"))
            except ValidationError as error:
                raise InputError(f"{name}: {error.messages[0]} Nothing was changed.") from None
    if "whole-list" in data:
        items = collection.ownable(saved.report)
        for entry, name in {item.offer.id: item.name for item in items}.items():
            has = counts[entry][1] if entry in counts else known.get(entry)
            counts[entry] = name, min(max(has or 0, _used(saved)[entry]), collection.MAX_OWNED)
    return counts


def _used(saved: Saved) -> Counter[str]:
    return Counter(i.offer.id for i in collection.ownable(saved.report) for _ in range(i.number))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved, error = store.newest(access.own_list(request, list_id)), ""
    if request.method == "POST":
        try:
            collection.set_owned(saved, _posted(saved, request.POST))
            return redirect(saved.army_list)
        except InputError as refusal:
            error = str(refusal)
    known, used = collection.owned(saved), _used(saved)

    def row(entry: str, name: str) -> dict[str, object]:
        was = known.get(entry, "")
        typed = request.POST.get(f"own-{entry}", was)
        return {"entry": entry, "name": name, "was": was, "count": typed, "used": used[entry]}

    context = {
        "list_id": list_id,
        "game_name": saved.game.info.name,
        "error": error,
        "sections": [(title, list(starmap(row, names.items()))) for title, names in _kinds(saved)],
    }
    return render(request, "builder/collection.html", context, status=400 if error else 200)
