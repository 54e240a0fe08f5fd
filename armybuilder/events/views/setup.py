"""What only the organiser changes: details, rules, the release, judges, and publishing."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.events import own_rules, terms
from armybuilder.events.access import Official, locked, organiser
from armybuilder.events.forms import DetailsForm
from armybuilder.events.models import Event, Invitation
from armybuilder.events.names import clean_name
from armybuilder.events.publishing import set_published
from armybuilder.games.models import Release
from armybuilder.games.releases import open_release
from armybuilder.lists import access
from armybuilder.lists.links import public_url
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.errors import InputError

MAX_JUDGES = 50


def _newer_releases(event: Event) -> QuerySet[Release]:
    newer = Release.objects.filter(game=event.release.game_id, number__gt=event.release.number or 0)
    return newer.only("number", "created").order_by("-number")


@transaction.atomic
def _invite(event: Event, name: str) -> None:
    if locked(event).invitations.count() >= MAX_JUDGES:
        raise InputError(f"An event can have at most {MAX_JUDGES} links for judges.")
    event.invitations.get_or_create(name=name, revoked=None)


@transaction.atomic
def _revoke(event: Event, token: str) -> None:
    if event.invitations.filter(pk=token, revoked=None).update(revoked=timezone.now()):
        record(Kind.WITHDRAWN, token)


def _change(request: HttpRequest, who: Official, form: DetailsForm) -> str:
    """Gives the part of the page to go back to, or nothing if the form has errors."""
    posted, event = request.POST, who.event
    match posted.get("do"):
        case "rule":
            terms.change_terms(who, rules=own_rules.with_rule(event, posted))
            return "rules"
        case "no-rule":
            terms.change_terms(who, rules=[r for r in event.rules if r["id"] != posted.get("rule")])
            return "rules"
        case "invite":
            _invite(event, clean_name(posted.get("judge", "")))
            return "judges"
        case "revoke":
            _revoke(event, posted.get("token", ""))
            return "judges"
    if not form.is_valid():
        return ""
    details = form.cleaned_data | {"name": form.cleaned_data["name"] or event.name}
    terms.change_terms(who, limit=details.pop("limit"))
    Event.objects.filter(pk=event.pk).update(**details)
    return "details"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def setup(request: HttpRequest, event_id: str) -> HttpResponse:
    who, error = organiser(request, event_id), ""
    event, has_details = who.event, request.method == "POST" and "do" not in request.POST
    initial = {name: getattr(event, name) for name in DetailsForm.base_fields}
    form = DetailsForm(request.POST if has_details else None, initial=initial)
    try:
        if request.method == "POST" and (part := _change(request, who, form)):
            return redirect(event if part == "details" else f"{request.path}#{part}")
    except InputError as refusal:
        error = str(refusal)
    links = event.invitations.filter(revoked=None).order_by("name")
    context = {
        "event": event,
        "form": form,
        "error": error,
        "typed": request.POST,
        "own_rules": own_rules.sentences(event),
        "retired": open_release(event.release_id).terms.retired,
        "judges": [(link, public_url(request, link.get_absolute_url())) for link in links],
        "newer": _newer_releases(event)[:20],
    }
    return render(request, "events/setup.html", context, status=400 if request.POST else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def move(request: HttpRequest, event_id: str) -> HttpResponse:
    who = organiser(request, event_id)
    event, wanted = who.event, (request.POST or request.GET).get("release", "")
    newer = _newer_releases(event)
    release = (newer.filter(pk=wanted) if wanted else newer).first()
    if release is None:
        return redirect(
            event if wanted == event.release_id else reverse("event-setup", args=[event.pk])
        )
    if request.method == "POST":
        terms.change_terms(who, release_id=release.pk)
        return redirect(event)
    rows = terms.preview(event, release_id=release.pk)
    changed = sorted((row for row in rows if row.differs), key=lambda row: row.before.pk)
    context = {"event": event, "release": release, "changed": changed, "size": len(rows)}
    return render(request, "events/move.html", context)


@require_POST
def publish(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organiser(request, event_id).event
    set_published(event, "withdraw" not in request.POST)
    return redirect(event)


@require_POST
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organiser(request, event_id).event
    with transaction.atomic():
        record(Kind.DELETED, event.pk)
        event.delete()
    return redirect("events")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = Invitation.objects.filter(pk=token, revoked=None).first() if token.isalnum() else None
    if link is None:
        raise Http404("This link for a judge is not known, or the organiser has revoked it.")
    if request.method != "POST":
        return render(request, "events/invitation.html", {"event": link.event, "name": link.name})
    player = access.player_for(request)
    if not link.judges.filter(player=player).exists():
        link.judges.create(player=player)
    return access.remember(request, redirect(link.event))
