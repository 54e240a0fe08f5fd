"""The chance of each number of wounds lost.

Models take attacks in a fixed order, so the wounds lost so far say whose turn it is. A wound is
then a matrix on that number. Exact sums are on whole weights, and every term of a sum is padded
to the same total, which is divided out at the end. Floats run through the same code.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.budget import TimeBudget
from rules.errors import InputError
from rules.odds.combat.batches import Batch, Harm, damage_of, one_attack
from rules.odds.combat.rolls import roll
from rules.odds.combat.values import Dice
from rules.odds.dice import SIDES

Array = NDArray[Any]
MAX_WOUNDS = 300
MAX_ATTACKS = 600
# Of the multiplications that one weapon takes, with floats and exactly.
_MAX_STEPS = 2 * 10**9, 2 * 10**8
DAMAGE_TIME = TimeBudget(
    6,
    "That is too much to work out while you wait. Try fewer units or weapons, "
    "or the command `armybuilder damage`.",
)


@dataclass(frozen=True, slots=True)
class Victim:
    # For each body: how many, the wounds of each, and the roll on which a wound is ignored.
    bodies: tuple[tuple[int, int, int], ...]
    spills: bool = False
    sorted_saves: bool = False

    @property
    def wounds(self) -> int:
        return sum(count * wounds for count, wounds, _ in self.bodies)


class Weighed(NamedTuple):
    """Chances, times `total`."""

    values: Array
    total: Any


def _weigh(chances: Sequence[Fraction], exact: bool) -> Weighed:
    if not exact:
        return Weighed(np.array([float(chance) for chance in chances]), 1.0)
    total = math.lcm(*(chance.denominator for chance in chances))
    return Weighed(np.array([int(chance * total) for chance in chances], object), total)


def _zeros(shape: tuple[int, ...], exact: bool) -> Array:
    return np.zeros(shape, object if exact else float)


def _identity(size: int, exact: bool) -> Array:
    return np.identity(size, object if exact else float)


@lru_cache(4096)
def _felt(
    damage: tuple[tuple[int, Fraction], ...], ignores: int, most: int
) -> tuple[Fraction, ...]:
    """The chance to lose 0 to `most` wounds, when each point may be ignored."""
    keeps, chances = roll(ignores).success, [Fraction(0)] * (most + 1)
    for amount, chance in damage:
        if not keeps or amount > MAX_WOUNDS:
            chances[min(amount, most)] += chance
            continue
        for lost in range(amount + 1):
            ways = math.comb(amount, lost) * (1 - keeps) ** lost * keeps ** (amount - lost)
            chances[min(lost, most)] += chance * ways
    return tuple(chances)


@lru_cache(512)
def _unsaved(
    victim: Victim, damage: tuple[Dice, ...], halved: bool, more: tuple[Dice, ...], exact: bool
) -> Weighed:
    """The matrix of a wound that is not saved."""
    spreads = [tuple(damage_of(each, halved, more).items()) for each in damage]
    if not victim.spills:
        return _within_a_model(victim, spreads, exact)
    point = _within_a_model(victim, [((1, Fraction(1)),)] * len(spreads), exact)
    amounts = {min(amount, MAX_WOUNDS): chance for amount, chance in spreads[0]}
    weights = _weigh([amounts.get(n, Fraction(0)) for n in range(max(amounts) + 1)], exact)
    powers = _powers(_identity(len(point.values), exact), point, len(weights.values))
    total = weights.total * point.total ** (len(powers) - 1)
    return Weighed(np.tensordot(weights.values, powers, 1), total)


def _within_a_model(
    victim: Victim, spreads: list[tuple[tuple[int, Fraction], ...]], exact: bool
) -> Weighed:
    rows = [
        _felt(spread, ignores, min(wounds, max(amount for amount, _ in spread)))
        for spread, (_, wounds, ignores) in zip(spreads, victim.bodies, strict=True)
    ]
    weights, total = _weigh([chance for row in rows for chance in row], exact)
    size = victim.wounds + 1
    matrix, at, read = _zeros((size, size), exact), 0, 0
    for row, (count, wounds, _) in zip(rows, victim.bodies, strict=True):
        block = _zeros((wounds, wounds + 1), exact)
        lost = np.arange(wounds)
        for amount in range(len(row)):
            block[lost, np.minimum(lost + amount, wounds)] += weights[read + amount]
        for _ in range(count):
            matrix[at : at + wounds, at : at + wounds + 1] = block
            at += wounds
        read += len(row)
    matrix[-1, -1] = total
    return Weighed(matrix, total)


def _mixed(
    victim: Victim, harm: Harm, chances: list[tuple[Fraction, Fraction]], exact: bool
) -> Weighed:
    """`chances` has, for each body, that of the wound going through and that of nothing."""
    unsaved = _unsaved(victim, harm.damage, harm.halved, harm.more, exact)
    weights, total = _weigh([chance for pair in chances for chance in pair], exact)
    return Weighed(_rows(victim, weights, unsaved), total * unsaved.total)


def _rows(victim: Victim, weights: Array, unsaved: Weighed) -> Array:
    sizes = [count * wounds for count, wounds, _ in victim.bodies]
    sizes[-1] += 1
    through, stopped = np.repeat(weights.reshape(-1, 2), sizes, axis=0).T
    matrix: Array = through[:, None] * unsaved.values
    matrix[np.diag_indices(len(matrix))] += stopped * unsaved.total
    return matrix


@lru_cache(512)
def wound_matrix(victim: Victim, harm: Harm, exact: bool) -> Weighed:
    saved = (roll(needed, reroll=harm.reroll).success for needed in harm.saves)
    return _mixed(victim, harm, [(1 - chance, chance) for chance in saved], exact)


def _powers(start: Array, matrix: Weighed, count: int) -> Array:
    """`start` after 0, 1, 2... steps, each padded to the total of the last."""
    found = np.empty((count, *start.shape), start.dtype)
    found[0] = start
    for n in range(1, count):
        found[n] = found[n - 1].dot(matrix.values)
    return _padded(found, matrix.total)


def _padded(terms: Array, total: Any) -> Array:
    if total != 1:
        for n in range(len(terms)):
            terms[n] = terms[n] * total ** (len(terms) - 1 - n)
    return terms


@lru_cache(2048)
def _attacks(attacks: tuple[tuple[Dice, int], ...], exact: bool) -> Array:
    """The weight of each number of attacks."""
    weights: Array = np.ones(1, object if exact else float)
    fixed = sum(dice.plus * count for dice, count in attacks)
    for dice, count in attacks:
        die = _weigh([Fraction(0), *[Fraction(1, dice.sides)] * dice.sides], exact).values
        for _ in range(dice.number * count):
            weights = np.convolve(weights, die)
    return np.concatenate([_zeros((fixed,), exact), weights]) if fixed >= 0 else weights[-fixed:]


@lru_cache(1024)
def _wounds(attacks: tuple[tuple[Dice, int], ...], rolls: tuple[Any, ...], exact: bool) -> Array:
    """The weight of each number of wounds of the first kind and of the second, before saves."""
    most = sum(dice.most * count for dice, count in attacks)
    if most > MAX_ATTACKS:
        raise InputError(
            f"Damage is worked out for at most {MAX_ATTACKS} attacks with one kind of weapon, "
            f"and this could make {most:,}."
        )
    results, chances = zip(*one_attack(*rolls), strict=True)
    weights, total = _weigh(chances, exact)
    reach = [max(result[axis] for result in results) for axis in (0, 1)]
    _check_size(most**3 * max(reach[0], 1) * reach[1] * len(results) // 3, exact)
    numbers = _attacks(attacks, exact)
    found = _zeros((1, 1), exact)
    found[0, 0] = numbers[-1]
    for done, weight in enumerate(numbers[-2::-1], 1):
        rows, columns = found.shape
        grown = _zeros((rows + reach[0], columns + reach[1]), exact)
        for (n, m), each in zip(results, weights, strict=True):
            grown[n : n + rows, m : m + columns] += each * found
        grown[0, 0] += weight * total**done
        found = grown if exact or done % 8 else _trimmed(grown)
    return found if exact else _trimmed(found)


def _trimmed(weights: Array) -> Array:
    """Without the counts that are too unlikely for a float to show."""
    floor = weights.sum() * 1e-16
    rows, columns = (np.flatnonzero(weights.sum(axis=axis) > floor)[-1] + 1 for axis in (1, 0))
    return weights[:rows, :columns]


def _check_size(steps: int, exact: bool) -> None:
    DAMAGE_TIME.check()
    if steps > _MAX_STEPS[exact]:
        raise InputError(
            "These weapons have too many outcomes against so many wounds to be worked out. "
            "Ask about fewer weapons at a time."
        )


def _in_order_of_rolls(
    state: Array, counts: Array, victim: Victim, harm: Harm, exact: bool
) -> Array:
    """All saves are rolled at once, and the lowest is resolved first.

    Faces that fail for the same bodies are one class. Class by class, some of the dice that are
    left turn out to be of it.
    """
    faces = range(1, SIDES + 1)
    # The dice that are re-rolled are those that fail for the first body.
    again = {"": 0, "ones": 1, "failures": harm.saves[0] - 1}[harm.reroll]
    runs = groupby(faces, lambda face: tuple(face < needed for needed in harm.saves))
    classes = [(fails, sum(again + SIDES * (face > again) for face in run)) for fails, run in runs]
    shares = [
        Fraction(size * (fail is way), SIDES**2)
        for fails, size in classes
        for fail in fails
        for way in (True, False)
    ]
    weights, total = _weigh(shares, exact)
    unsaved = _unsaved(victim, harm.damage, harm.halved, harm.more, exact)
    left = _padded(np.multiply.outer(counts, state), total * unsaved.total)
    most = len(left)
    _check_size(left.size * most * state.shape[-1] // 2, exact)
    *earlier, last = (_rows(victim, each, unsaved) for each in weights.reshape(len(classes), -1))
    for matrix in earlier:
        after, step = left.copy(), left
        ways: Array = np.ones(most, left.dtype)
        for taken in range(1, most):
            step, ways = step[1:] @ matrix, np.cumsum(ways[:-1])
            after[: most - taken] += ways.reshape(-1, 1, 1, 1) * step
        left = after
    found: Array = left[-1]
    for fewer in left[-2::-1]:
        found = found @ last + fewer
    return found


def _settled(waiting: Array, matrix: Weighed) -> Array:
    """The first axis counts wounds that are still to be taken."""
    found: Array = waiting[-1]
    for done, fewer in enumerate(waiting[-2::-1], 1):
        found = found.dot(matrix.values) + fewer * matrix.total**done
    return found


def _order_matters(victim: Victim, batches: Sequence[Batch]) -> bool:
    harms = [harm for batch in batches for harm in (batch.first, batch.second) if harm]
    if any(len(set(harm.saves)) > 1 for harm in harms) or len({b[2] for b in victim.bodies}) > 1:
        return True
    is_one_model = [count for count, _, _ in victim.bodies] == [1]
    if victim.spills or is_one_model or all(wounds == 1 for _, wounds, _ in victim.bodies):
        return False
    return len({(harm.damage, harm.halved, harm.more) for harm in harms}) > 1


def _phase(start: Array, victim: Victim, batches: Sequence[Batch], exact: bool) -> Array:
    """Rows of the state are the numbers of devastating wounds that wait for the other attacks."""
    size, state = len(start), start.reshape(1, -1)
    waiting: list[tuple[int, Weighed]] = []
    for place, batch in enumerate(batches):
        rolls = (batch.hit, batch.wound, batch.extra_hits, batch.critical_hit, batch.devastating)
        counts = _wounds(batch.attacks, (*rolls, batch.area, batch.direct), exact)
        _check_size(state.size * len(counts) * (size + counts.shape[1]), exact)
        if victim.sorted_saves and len(set(batch.first.saves)) > 1:
            after = _in_order_of_rolls(state, counts, victim, batch.first, exact)
        else:
            steps = _powers(state, wound_matrix(victim, batch.first, exact), len(counts))
            after = counts.T.dot(steps.reshape(len(counts), -1)).reshape(-1, *state.shape)
        if batch.second is None or len(after) == 1:
            state = after[0]
            continue
        second = wound_matrix(victim, batch.second, exact)
        is_last = place == len(batches) - 1 and not waiting
        waits = batch.devastating and not victim.sorted_saves and not is_last
        if waits and _order_matters(victim, batches):
            waiting.append((len(after), second))
            state = after.transpose(1, 0, 2).reshape(-1, size)
        else:
            state = _settled(after, second)
    for count, matrix in waiting:
        state = _settled(state.reshape(count, -1, size), matrix)
    return state[0]  # type: ignore[no-any-return]


@lru_cache(8192)
def wounds_lost(
    phases: tuple[tuple[Victim, tuple[Batch, ...]], ...], exact: bool
) -> tuple[Any, ...]:
    """The chance of 0, 1, 2... as fractions if `exact`, and else as floats."""
    victim = phases[0][0]
    if victim.wounds > MAX_WOUNDS:
        raise InputError(
            f"Damage is worked out for targets of at most {MAX_WOUNDS} wounds, "
            f"and this has {victim.wounds:,}."
        )
    state = _zeros((victim.wounds + 1,), exact)
    state[0] = 1
    for victim, batches in phases:
        state = _phase(state, victim, batches, exact)
    total = state.sum()
    return (
        tuple(Fraction(each, total) for each in state) if exact else tuple((state / total).tolist())
    )


def mean_wounds_to_destroy(victim: Victim, harm: Harm) -> float:
    """Of wounds before saves. Infinite if it cannot be done."""
    matrix = wound_matrix(victim, harm, False).values[:-1, :-1]
    if np.diagonal(matrix).max() > 1 - 1e-12:
        return math.inf
    return float(np.linalg.solve(np.identity(len(matrix)) - matrix, np.ones(len(matrix)))[0])
