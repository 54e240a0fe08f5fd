"""Folds a log of events into a state, and makes the events that dice decide."""

import contextlib
import re
from collections.abc import Iterable

from rules.errors import InputError
from rules.odds.forecast import MAX_TURNS
from rules.tracker import events
from rules.tracker.agenda import due
from rules.tracker.checks import Arrival, Check, Die, Move, Possession
from rules.tracker.events import Event, Rolled, Throw
from rules.tracker.setup import Setup, Unit
from rules.tracker.state import MadeRoll, State
from rules.words import counted, listing

STALE = "The game has moved on since this page was shown. This is how it stands now."
_WHOSE = {"own": "Your", "their": "Their"}


def replay(setup: Setup, log: Iterable[Event]) -> State:
    state = State(setup)
    for event in log:
        # A later engine may read the list differently. That costs one event, and not the game.
        with contextlib.suppress(InputError):
            apply(state, event)
    return state


def apply(state: State, event: Event) -> None:
    """Moves `state` on by one event, or says why that cannot have happened."""
    if state.ended:
        raise InputError("This game is over. Undo that, or start a new one.")
    is_loss = isinstance(event, events.Counted | events.Killed)
    stranded = state.stranded() if is_loss else []
    match event:
        case events.TurnBegan():
            told = [_begin_turn(state, event.turn)]
        case events.Ticked():
            told = [_tick(state, event)]
        case events.Ordered():
            told = [_order(state, event)]
        case events.Rolled():
            if event.turn != state.turn:
                raise InputError(STALE)
            told = [_throw(state, throw) for throw in event.throws]
        case events.Counted():
            told = [_count(state, event)]
        case events.Tallied():
            title = _unit(state, event.ref).title
            state.tallies[event.ref] = _within(event.count, events.MAX_TALLY)
            told = [f"{title}: {counted(event.count, 'wound')} taken."]
        case events.Killed():
            title = _unit(state, event.ref).title
            (state.killed.add if event.killed else state.killed.discard)(event.ref)
            told = [f"{title}: {'killed' if event.killed else 'back in the game'}."]
        case events.Acting():
            if event.turn != state.turn:
                raise InputError(STALE)
            state.acting = event.side
            told = [f"It is {_WHOSE[event.side].lower()} turn."]
        case events.Scored():
            told = [_score(state, event)]
        case events.Ended():
            state.ended, told = event, ["The game is over."]
    if is_loss and (alone := [r.title for r in state.stranded() if r not in stranded]):
        told.append(f"{listing(alone)} will roll to arrive alone.")
    state.story.append((state.turn, told))


def find_check(state: State, key: str) -> Check:
    for check in due(state):
        if check.key == key:
            return check
    raise InputError("That roll is no longer due. This is how the game stands now.")


def roll_all(state: State, die: Die, drawn: Iterable[Throw] = ()) -> Rolled:
    """The event in which all that is due is rolled. A move is left for the player to measure.

    Dice that were `drawn` already are used for the checks that they fit.
    """
    state, throws, ready = state.copy(), [], {throw.check: throw for throw in drawn}
    while check := next((c for c in due(state) if not isinstance(c, Move)), None):
        throws.append(Throw(check.key, check.roll(die)))
        with contextlib.suppress(KeyError, InputError):
            check.verify(ready[check.key])
            throws[-1] = ready[check.key]
        _throw(state, throws[-1])
    if not throws:
        raise InputError("There is nothing left to roll.")
    return Rolled(state.turn, tuple(throws))


def read_dice(text: str) -> tuple[int, ...]:
    """One digit for each die. Gaps are optional, since a phone's number pad has no space."""
    if not text.strip():
        raise InputError("Type the dice that you rolled, or tap Roll.")
    if stray := re.search(r"[^0-9\s,+]", text):
        raise InputError(f"“{stray[0]}” is not a face of a die. Type one digit for each die.")
    return tuple(map(int, re.findall(r"[0-9]", text)))


def spent_triggers(state: State) -> set[str]:
    """The triggers that a roll of this turn has rested on, and that so cannot change."""
    arrivals = (made.check for made in state.made.values() if isinstance(made.check, Arrival))
    return {trigger.name for check in arrivals for trigger in check.reserve.triggers}


def _begin_turn(state: State, turn: int) -> str:
    if turn != state.turn + 1:
        raise InputError(STALE)
    if turn > MAX_TURNS:
        raise InputError(f"A game is tracked for at most {MAX_TURNS} turns.")
    if unmade := [check.title for check in due(state) if not check.optional]:
        raise InputError(f"First roll for {listing(unmade)}.")
    state.turn, state.held, state.made, state.drifting = turn, set(), {}, set()
    # Whoever did not have the last go has the first.
    if state.acting:
        state.acting = "their" if state.acting == "own" else "own"
    return f"{state.setup.round_name} {turn} begins."


def _score(state: State, event: events.Scored) -> str:
    if not 1 <= event.turn <= state.turn:
        raise InputError(STALE)
    if event.name not in state.board.names:
        raise InputError(f"This game has no score called “{event.name[:60]}”.")
    state.scores[event.turn, event.side, event.name] = _within(event.value, events.MAX_SCORE)
    what = f"{event.name} in {state.setup.round_name}".lower()
    return f"{_WHOSE[event.side]} {what} {event.turn}: {event.value}."


def _tick(state: State, event: events.Ticked) -> str:
    if event.turn != state.turn:
        raise InputError(STALE)
    if event.name not in state.setup.triggers:
        raise InputError(f"No roll in this list has a trigger called “{event.name}”.")
    if event.name in spent_triggers(state):
        raise InputError(f"A roll has already been made for {event.name}. Undo that first.")
    (state.held.add if event.holds else state.held.discard)(event.name)
    return f"The trigger of {event.name} {'holds' if event.holds else 'does not hold'}."


def _order(state: State, event: events.Ordered) -> str:
    if event.turn != state.turn:
        raise InputError(STALE)
    check = next((check for check in due(state) if isinstance(check, Possession)), None)
    if check is None:
        raise InputError("No roll for possession is due, so there are no hosts to put in order.")
    if len({event.host, event.before} & {host.id for host in check.hosts}) < 2:
        raise InputError("Those are not two of the hosts that are left.")
    line = [host.id for host in state.in_rolling_order(check.reserve.hosts)]
    line.remove(event.host)
    line.insert(line.index(event.before), event.host)
    state.host_order = tuple(dict.fromkeys((*line, *state.host_order)))
    title = state.setup.host_title
    return f"{title(event.host)} rolls before {title(event.before)}."


def _throw(state: State, throw: Throw) -> str:
    check = find_check(state, throw.check)
    check.verify(throw)
    outcome = check.resolve(state, throw)
    state.made[check.key] = MadeRoll(check, throw, outcome)
    dice = "" if check.optional else f" rolled {', '.join(map(str, throw.dice))}"
    return f"{check.title}{dice}: {outcome.text}"


def _count(state: State, event: events.Counted) -> str:
    track = state.setup.tracks.get(event.track)
    if track is None:
        raise InputError("This game has no such model.")
    title = state.setup.units[track.owner].title
    if state.is_removed(track.owner):
        raise InputError(f"{title} is out of the game.")
    state.counts[track.key] = _within(event.left, state.most(track))
    name = title if len(state.setup.units[track.owner].tracks) == 1 else f"{title}, {track.name}"
    return f"{name}: {counted(event.left, 'wound' if track.each > 1 else 'model')} left."


def _unit(state: State, ref: str) -> Unit:
    if ref not in state.setup.units:
        raise InputError("This game has no such unit.")
    return state.setup.units[ref]


def _within(count: int, most: int) -> int:
    if not 0 <= count <= most:
        raise InputError(f"That counter goes from 0 to {most}, not to {count}.")
    return count
