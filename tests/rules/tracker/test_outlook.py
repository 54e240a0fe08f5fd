"""The tracker's odds, and its own dice against them."""

import random
from collections import Counter
from fractions import Fraction

from rules.odds import arrival_odds
from rules.odds.spreads import dice_total
from rules.odds.vanishing import leaves, vanishing_odds
from rules.tracker.events import Counted, Killed, Ticked
from rules.tracker.outlook import outlook
from tests.rules.tracker.games import Game

GAMES = 1200


def assert_agree(seen, chances):
    """Within four standard deviations, and so exactly where nothing is left to chance."""
    for key, chance in chances.items():
        assert (seen[key] - GAMES * chance) ** 2 <= 16 * GAMES * chance * (1 - chance), key


def played(setup, turns, seed):
    """How often each thing had happened by each turn. Khorne's trigger holds half the time."""
    rng, seen = random.Random(seed), Counter()
    for _ in range(GAMES):
        game = Game(setup.report, setup)
        for turn in range(1, turns + 1):
            if "Khorne" in setup.triggers:
                game.do(Ticked(turn, "Khorne", rng.random() < 0.5))
            game.roll_everything(lambda sides: rng.randint(1, sides))
            for fate in ("arrived", "possessed", "vanished"):
                seen.update((fate, key, turn) for key in getattr(game.state, fate))
            seen["all", "", turn] += not game.state.waiting()
            game.next_turn()
    return seen


def by_turn(fate, key, chances):
    return {(fate, key, turn): chance for turn, chance in enumerate(chances, 1)}


def test_the_trackers_dice_agree_with_the_odds_of_summoning_and_possession(chaos):
    odds = arrival_odds(chaos.setup.report, 4, {"Khorne": "1/2"})
    chances = by_turn("all", "", odds.all_by_turn)
    for arrival in odds.arrivals:
        chances |= by_turn("arrived", arrival.id, arrival.by_turn)
    for host in odds.hosts:
        chances |= by_turn("possessed", host.id, host.lost_by_turn)
    assert len(chances) == 4 * (1 + 5 + 3)
    assert_agree(played(chaos.setup, 4, seed=1), chances)


def test_the_trackers_dice_agree_with_the_odds_of_vanishing(epic):
    hawk, assault = vanishing_odds(epic.setup.report, 5).fates
    chances = by_turn("arrived", "hawk", hawk.arrived) | by_turn("vanished", "hawk", hawk.vanished)
    chances |= by_turn("vanished", epic.ref("Assault"), assault.vanished)
    assert_agree(played(epic.setup, 5, seed=2), chances)
    assert outlook(epic.state).vanished[epic.ref("Assault")] == assault.vanished[:4]


def test_odds_follow_each_roll_within_a_turn(chaos):
    chaos.next_turn()
    chaos.do(Ticked(2, "Khorne", True))
    chaos.enter("Plaguebearers", 1)
    chaos.enter("Bloodletters", 5)
    chaos.enter("Bloodthirster", 1, 1, 1)
    arrived = outlook(chaos.state).arrived
    assert chaos.ref("Bloodletters") not in arrived
    assert arrived[chaos.ref("Plaguebearers")][:2] == (0, Fraction(2, 3))
    assert arrived[chaos.ref("Flesh Hounds")][:2] == (Fraction(2, 3), Fraction(8, 9))
    assert arrived[chaos.ref("Bloodthirster")][0] == 0
    assert arrived[chaos.ref("Keeper of Secrets")][0] == Fraction(91, 216)


def test_a_killed_host_lengthens_the_odds(chaos):
    chaos.do(Killed(chaos.ref("Chaos Lord")))
    odds = outlook(chaos.state)
    assert odds.turns == range(2, 6)
    assert odds.all_arrived[0] == Fraction(11, 216) / 8
    assert len(odds.possessed) == 2


def test_odds_of_vanishing_follow_losses_and_moves(epic):
    def chance():
        return outlook(epic.state).vanished[epic.ref("Assault")][0]

    epic.enter("Thunderhawk", 6)
    epic.next_turn()
    epic.do(Counted(epic.setup.units[epic.ref("Assault")].tracks[0].key, 1))
    assert chance() == Fraction(545, 3888)
    epic.enter("Assault", 1)
    assert chance() == Fraction(545, 648)
    epic.enter("Assault: Assault Squad 1", 1, 1, 1, 1, distance=24)
    assert chance() == 0
    epic.enter("Thunderhawk", 3)
    assert chance() == Fraction(35, 7776)


def test_a_pending_move_counts_before_the_checks_that_follow(epic):
    epic.enter("Thunderhawk", 6)
    epic.next_turn()
    epic.enter("Thunderhawk", 1)
    assert ("Thunderhawk", "move") in epic.due
    rule = epic.setup.allies["hawk"].rule
    safe = [(10 - move, chance) for move, chance in dice_total(rule.dice).items() if move <= 10]
    stays = [sum(c * (1 - leaves(rule, rest, checks)) for rest, c in safe) for checks in range(4)]
    assert [1 - chance for chance in outlook(epic.state).vanished["hawk"]] == stays


def test_the_loss_of_the_last_host_is_named(chaos):
    for title in ("Chaos Lord", "Chaos Sorcerer", "Chaos Space Marines"):
        chaos.do(Killed(chaos.ref(title)))
    assert outlook(chaos.state).caveats[chaos.ref("Bloodthirster")].startswith("No host is left")
