"""What one modifier does to a number or to a text."""

import re
from collections.abc import Callable
from decimal import Decimal

from rules.catalogue.effects import Effect
from rules.numbers import Number, plain, tidy

# Data can ask for any power. Results are capped, so that it cannot ask for all our memory.
_MAX_VALUE = 10**18
_MAX_ROUNDS = 200
_NUMBER_IN_TEXT = re.compile(r"(?:(?<![\w\"])-)?\d{1,12}(?:\.\d{1,6})?")


def calculate(kind: str, current: Number, value: Number, times: Number) -> Number:
    match kind:
        case "set":
            return value
        case "increment":
            return current + value * times
        case "decrement":
            return current - value * times
        case "floor":
            return max(current, value)
        case "ceil":
            return min(current, value)
        case "multiply":
            return _capped(current * value * times)
        case "divide" if value:
            return _capped(Decimal(current) / (value * times))
        case "modulo" if value:
            return _capped(Decimal(current) - value * int(Decimal(current) / value))
        case "power":
            return _power(current, value * times)
        case "exponent":
            return _capped(current * _power(value, times))
        case "triangular":
            return _capped(current + value * Decimal(times * (times + 1)) / 2)
        case "cumulative-add" | "cumulative-multiply" | "cumulative-power":
            step = kind.removeprefix("cumulative-").replace("add", "increment")
            for _ in range(min(int(times), _MAX_ROUNDS)):
                current = calculate(step, current, value, 1)
    return current


def _capped(value: Number) -> Number:
    if -1 < value * _MAX_VALUE < 1:
        return 0
    return tidy(max(-_MAX_VALUE, min(_MAX_VALUE, value)))


def _power(base: Number, exponent: Number) -> Number:
    try:
        return _capped(Decimal(base) ** max(-64, min(64, exponent)))
    except ArithmeticError:
        return base


def rewrite(effect: Effect, text: str, times: Number) -> str:
    modifier = effect.modifier
    joiner = " " if modifier.join is None else modifier.join
    match effect.type:
        case "set":
            return modifier.value
        case "append" | "prepend" if modifier.skip_if_present and modifier.skip_if_present in text:
            return text
        case "append":
            return joiner.join(filter(None, (text, modifier.value)))
        case "prepend":
            return joiner.join(filter(None, (modifier.value, text)))
        case "replace" if not modifier.arg:
            return text or modifier.value
        case "replace":
            found = list(re.finditer(re.escape(modifier.arg), text))
            return _edited(text, _at(found, modifier.position), lambda _: modifier.value)
    if (value := effect.number) is None:
        return text
    position = 0 if modifier.every_position else modifier.position or 1
    return _edited(
        text,
        _at(list(_NUMBER_IN_TEXT.finditer(text)), position),
        lambda number: plain(calculate(effect.type, tidy(Decimal(number)), value, times)),
    )


def _at(matches: list[re.Match[str]], position: int) -> list[re.Match[str]]:
    """Position 1 is the first, -1 the last, and 0 all of them."""
    if position > 0:
        return matches[position - 1 : position]
    return matches[::-1][-position - 1 : -position] if position else matches


def _edited(text: str, matches: list[re.Match[str]], change: Callable[[str], str]) -> str:
    for found in reversed(matches):
        text = text[: found.start()] + change(found[0]) + text[found.end() :]
    return text
