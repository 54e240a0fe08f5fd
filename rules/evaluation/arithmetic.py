"""What one modifier does to a number or to a text."""

import re
from decimal import Decimal

from rules.catalogue.effects import Effect
from rules.numbers import Number, plain, tidy

# Data can ask for any power. Results are capped, so that it cannot ask for all our memory.
_LARGEST = 10**18
_MOST_ROUNDS = 200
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
        case "cumulative-add" | "cumulative-multiply" | "cumulative-power":
            step = kind.removeprefix("cumulative-").replace("add", "increment")
            for _ in range(min(int(times), _MOST_ROUNDS)):
                current = calculate(step, current, value, 1)
    return current


def _capped(value: Number) -> Number:
    if -1 < value * _LARGEST < 1:
        return 0
    return tidy(max(-_LARGEST, min(_LARGEST, value)))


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
        case "append":
            return joiner.join(filter(None, (text, modifier.value)))
        case "prepend":
            return joiner.join(filter(None, (modifier.value, text)))
        case "replace":
            return (
                text.replace(modifier.arg, modifier.value)
                if modifier.arg
                else text or modifier.value
            )
    numbers = list(_NUMBER_IN_TEXT.finditer(text))
    index = modifier.position - 1 if modifier.position > 0 else modifier.position
    if effect.number is None or not -len(numbers) <= index < len(numbers):
        return text
    found = numbers[index]
    result = calculate(effect.type, tidy(Decimal(found[0])), effect.number, times)
    return text[: found.start()] + plain(result) + text[found.end() :]
