"""The builder's page. After a tap, it is answered with only the fragments that have changed."""

import secrets

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.builder.catalogue_pane import catalogue_pane
from armybuilder.builder.list_pane import list_pane
from armybuilder.builder.view_state import ViewState
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, collection, store
from armybuilder.lists.addresses import Address
from armybuilder.lists.store import Saved
from armybuilder.presenters.forecast import odds_inputs
from armybuilder.presenters.forms import tab_of
from armybuilder.presenters.status import status
from rules.numbers import plain

# Stands for the list's id in an answer's addresses, so that all lists share rendered fragments.
_ANY_LIST = secrets.token_hex(16)


def render_builder(
    request: HtmxRequest, saved: Saved, view: ViewState, status_code: int = 200, **notice: str
) -> HttpResponse:
    """`notice` can hold an `error`, a `message`, and the ref of what is `new`."""
    report, version, owned = saved.report, saved.version, collection.owned(saved)
    address = Address("list_id", saved.army_list.pk)
    fields = {
        "csrfmiddlewaretoken": get_token(request),
        "version": version.number,
        "key": secrets.token_hex(8),
        "tab": tab_of(request),
        **view.fields(),
    }
    stamp = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    context = {
        "list_id": address.value,
        "address": address,
        "in_builder": True,
        "title": store.title(report),
        "version": version.number,
        "can_undo": bool(version.undo),
        "can_redo": bool(version.redo),
        "left": "" if report.limit is None else plain(report.limit - report.points),
        "is_empty": not report.points,
        "catalogue": catalogue_pane(report, view, owned),
        "list": list_pane(saved, view, owned),
        "status": status(report),
        "odds": (odds := odds_inputs(report)),
        "has_odds": odds is not None,
        "notice": notice,
        "act_stamp": stamp,
    }
    if not request.htmx:
        # Without scripts, each form and link has to carry these itself.
        context |= {"whole_page": True, "stamp": stamp, "view": view}
        return render(request, "builder/page.html", context, status=status_code)
    have = frozenset(request.headers.get("Have-Fragments", "").split())
    context |= {"have": have, "list_id": _ANY_LIST}
    html = render_to_string("builder/page.html#builder", context, request)
    response = HttpResponse(html.replace(_ANY_LIST, address.value), status=status_code)
    response["HX-Replace-Url"] = address.home + view.query()
    return response


@require_safe
@never_cache
def builder(request: HtmxRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    return render_builder(request, saved, ViewState.read(request.GET))
