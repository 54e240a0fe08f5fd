"""A game as a player drives it."""

from rules.tracker import play
from rules.tracker.agenda import due
from rules.tracker.checks import Move
from rules.tracker.events import Rolled, Throw, TurnBegan
from rules.tracker.setup import Setup


class Game:
    def __init__(self, report, setup=None):
        self.setup, self.log = setup or Setup(report), []
        self.state = play.replay(self.setup, [])

    def do(self, event):
        play.apply(self.state, event)
        self.log.append(event)

    def next_turn(self):
        self.do(TurnBegan(self.state.turn + 1))

    def enter(self, title, *dice, distance=None):
        check = next(check for check in due(self.state) if check.title == title)
        self.do(Rolled(self.state.turn, (Throw(check.key, dice, distance),)))
        return self.state.made[check.key].outcome.text

    def roll_everything(self, die):
        while checks := due(self.state):
            if isinstance(move := checks[0], Move):
                self.enter(move.title, *move.roll(die), distance=move.distance)
            else:
                self.do(play.roll_all(self.state, die))

    def ref(self, title):
        return next(unit.ref for unit in self.setup.units.values() if unit.title == title)

    @property
    def due(self):
        return [(check.title, check.kind) for check in due(self.state)]
