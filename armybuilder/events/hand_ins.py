"""A player hands in a list."""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.http import Http404, HttpRequest

from armybuilder.common.templatetags.ui import moment
from armybuilder.common.views import arrival
from armybuilder.events.access import entries_of, locked
from armybuilder.events.attempts import replace_list
from armybuilder.events.judging import judge, on_event_terms, on_new_terms
from armybuilder.events.models import Attempt, Entry, Event, Status, Verdict
from armybuilder.events.names import clean_name, name_key
from armybuilder.events.reading import check_game, read_submission
from armybuilder.events.room import MAX_TEXT, check_room
from armybuilder.events.submissions import Submission, is_link, one_file
from armybuilder.games.releases import open_release
from armybuilder.jobs.running import storable
from armybuilder.lists import access, store
from armybuilder.lists.models import Player
from armybuilder.throttle.limits import HAND_IN, OWN_HAND_IN, charge, charge_to
from rules.errors import InputError
from rules.formats.encoding import decode_text
from rules.formats.list_file import Loaded
from rules.formats.lists import is_text

MAX_BYTES = 5 * 10**6


def check_time(deadline: datetime | None, when: datetime) -> None:
    if deadline and when > deadline:
        raise InputError(
            f"The deadline passed on {moment(deadline)}, so nothing was changed. "
            "The organiser can extend it for you."
        )


def charge_hand_in(request: HttpRequest) -> None:
    charge(request, HAND_IN)
    if player := access.known_player(request):
        charge_to(f"player {player.pk}", OWN_HAND_IN)


def _own_list(request: HttpRequest, event: Event, list_id: str) -> Entry:
    try:
        saved = store.newest(access.own_list(request, list_id))
    except Http404 as error:
        raise InputError(str(error)) from None
    entry, game = Entry(origin="From My lists"), open_release(event.release_id)
    loaded = check_game(Loaded(saved.army, saved.game, []), game)
    judge(entry, on_event_terms(loaded, game, event.limit), event)
    return entry


def _submission(request: HttpRequest) -> Submission:
    if file := request.FILES.get("file"):
        return one_file(file.name or "A file", file.read())
    text = request.POST.get("text", "").strip() or request.POST.get("link", "").strip()
    if not text:
        raise InputError("Choose one of your lists or a file, or paste your list or its link.")
    if is_link(text):
        return Submission("A link", link=text)
    return Submission("Pasted", text.encode(errors="replace"))


def _read(request: HttpRequest, event: Event) -> Entry:
    """A text that cannot be read is handed in all the same, since a judge can read it."""
    if list_id := request.POST.get("list"):
        if request.FILES or request.POST.get("text", "").strip():
            raise InputError("You have chosen one of your lists, and given another. Leave one.")
        return _own_list(request, event, list_id)
    submission, game = _submission(request), open_release(event.release_id)
    entry = Entry(origin=storable(submission.origin[:200]), verdict=Verdict.UNREADABLE)
    if is_text(submission.content):
        entry.text = storable(decode_text(submission.content))
        if len(entry.text) > MAX_TEXT:
            raise InputError(f"A list as text can have at most {MAX_TEXT:,} characters.")
    try:
        loaded = read_submission(submission, game, settings.ALLOWED_HOSTS)
        judge(entry, on_event_terms(loaded, game, event.limit), event)
    except InputError as error:
        if not entry.text:
            raise
        entry.reasons = [["error", storable(str(error))]]
    return entry


def _row_of(player: Player | None, event: Event, name: str) -> Entry | None:
    """With another name, a browser hands in for somebody else, as a parent does for a child."""
    for entry in entries_of(player).filter(event=event):
        names = (entry.name, *entry.attempts.values_list("name", flat=True))
        if name_key(name) in map(name_key, names):
            return entry
    return None


def _request_key(request: HttpRequest, new: Entry) -> str:
    """Django masks the CSRF token afresh for each page, so only a retry has the same."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token and store.edit_key((token, request.path, new.name, new.text, new.document))


def _repeated(event: Event, key: str) -> Attempt | None:
    """A form that is sent again after another list is no retry."""
    same = Attempt.objects.filter(key=key, entry__event=event).last() if key else None
    return same if same and same == same.entry.attempts.only("pk").last() else None


def hand_in(request: HttpRequest, event: Event, entry: Entry | None = None) -> Entry:
    """`entry` is the row of a receipt. Call `access.remember` on the response."""
    when, known = arrival(request), access.known_player(request)
    name = entry.name if entry else clean_name(request.POST.get("name", ""))
    row = entry or _row_of(known, event, name)
    deadline = row.deadline if row else event.deadline
    try:
        new = _read(request, event)
    except InputError:
        check_time(deadline, when)
        raise
    new.name = name
    key = _request_key(request, new)
    with transaction.atomic():
        now = locked(event)
        if not (same := _repeated(now, key)):
            check_time(deadline, when)
        player = access.player_for(request)
        if same:
            # If the first answer was lost, so was the cookie that came with it.
            if not known:
                Attempt.objects.filter(pk=same.pk).update(player=player)
            return same.entry
        if now.terms != event.terms:
            new = on_new_terms(new, open_release(event.release_id), now)
        row = now.entries.filter(pk=entry.pk).first() if entry else _row_of(player, now, name)
        if row is None:
            if entry:
                raise Http404("This list has just been removed from the event.")
            check_room(now, 1)
            row = Entry(event=now, name=name)
        elif row.document and not new.document:
            raise InputError(f"{new.reasons[0][1]} The list that you handed in before stays.")
        elif (row.text, row.document) == (new.text, new.document) and _is_held(row, player):
            return row
        replace_list(row, new, when, player, key)
    return row


def _is_held(entry: Entry, player: Player) -> bool:
    """Whether handing in the same list again has nothing to add."""
    return entry.status != Status.SENT_BACK and entry.attempts.filter(player=player).exists()
