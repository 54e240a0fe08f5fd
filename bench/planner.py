"""How often the planner succeeds, and how long it takes."""

import random
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from bench.breakages import broken, points_kept
from rules import planner
from rules.catalogue.game import Game
from rules.editing import arranging
from rules.editing.picking import new_army
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report


@dataclass
class Tally:
    fill_seconds: list[float] = field(default_factory=list)
    # How far each legal fill is under its limit, in percent.
    shortfalls: list[float] = field(default_factory=list)
    fix_seconds: list[float] = field(default_factory=list)
    repaired: int = 0
    # The fixes that keep less than undoing the breakages would.
    wasteful: int = 0

    def filled_within(self, percent: float) -> float:
        return 100 * sum(gap <= percent for gap in self.shortfalls) / len(self.fill_seconds)

    def fill(self, game: Game, faction: str, limit: int, seed: int) -> Report | None:
        """The time includes opening the faction."""
        start = time.perf_counter()
        outcome = planner.fill(evaluate(new_army(game, faction, "", limit), game), seed=seed)
        self.fill_seconds.append(time.perf_counter() - start)
        report = evaluate(outcome.proposals[0].army, game) if outcome.proposals else None
        if report is None or not report.legal:
            return None
        self.shortfalls.append(float(100 * (limit - report.points) / limit))
        return report

    def fix(self, legal: Report, seed: str) -> None:
        """Half of the lists have some points to spare before they are broken."""
        dice, game = random.Random(seed), legal.game
        if dice.random() < 0.5:
            roomy = arranging.set_limit(legal.army, legal.tree.points_type, legal.points * 21 // 20)
            legal = report if (report := evaluate(roomy, game)).legal else legal
        illegal = broken(legal, dice)
        start = time.perf_counter()
        outcome = planner.fix(illegal)
        self.fix_seconds.append(time.perf_counter() - start)
        if outcome.proposals and (best := evaluate(outcome.proposals[0].army, game)).legal:
            self.repaired += 1
            self.wasteful += points_kept(illegal, best) < points_kept(illegal, legal)


def every_faction(games: Iterable[tuple[Game, int]], lists: int, fixes: int) -> Tally:
    """Fills so many lists of each faction to its game's limit, and breaks each so many times."""
    tally = Tally()
    for game, limit in games:
        for head in game.factions:
            for seed in range(lists):
                legal = tally.fill(game, head.key, limit, seed)
                if legal and legal.points:
                    for number in range(fixes):
                        tally.fix(legal, f"{head.key} {seed} {number}")
    return tally
