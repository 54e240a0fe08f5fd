"""Prices, totals and limits, however their numbers are written."""

import re

from rules.numbers import Number, parse_number


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# No price has three decimal places, so 2.000 is two thousand.
_GROUPED = r"[1-9]\d?[,. ']\d{3}(?!\d)"
NUMBER = rf"({_GROUPED}|\d{{1,7}}(?:[.,]\d{{1,2}}(?!\d))?)"
UNIT = r"(?:pts?|points?)\b\.?"
_POINTS = rf"{NUMBER} ?{UNIT}"
_PRICE = pattern(
    rf" ?(?:[-–—] )?(?:[(\[](?:[^()\[\]]{{0,20}}, )?\+?{_POINTS}(?:, [^()\[\]]{{0,20}})?[)\]]"
    rf"|[(\[]\+?{NUMBER}[)\]](?: ?{UNIT}|(?=$|[:*]| [-–—]))|(?:[-–—:,=] | ){_POINTS}(?=$|:))"
)
_FIGURE = pattern(rf"\d ?{UNIT}|(?<![\w.])\d+ ?[x×] ")
LEADING_PRICE = pattern(rf"{NUMBER}(?: ?pts?)? [-–—] ")
TOTAL = pattern(
    rf"(?:(?:total[a-z ]{{0,16}}|(?:\w+ )?points(?: total)?) ?:? ?)?[(\[]?{NUMBER}"
    rf"(?: ?(?:{UNIT} ?)?/ ?{NUMBER})? ?(?:{UNIT})?[)\]]?"
)


def amount(text: str | None) -> Number | None:
    if not text:
        return None
    is_grouped = re.fullmatch(_GROUPED, text)
    return parse_number(re.sub(r"\D", "", text) if is_grouped else text.replace(",", "."))


def without_price(text: str) -> tuple[str, Number | None, str]:
    """What comes before the price, the price, and what comes after it."""
    if not (price := _PRICE.search(text)) or not price.start():
        return text, None, ""
    return text[: price.start()], amount(next(filter(None, price.groups()))), text[price.end() :]


def has_figure(text: str) -> bool:
    """Whether it gives a price or a count anywhere, and so can be no mere remark."""
    return bool(_FIGURE.search(text))


def stated_price(text: str) -> Number | None:
    leading = LEADING_PRICE.match(text)
    return amount(leading[1]) if leading else without_price(text)[1]


def stated_total(text: str) -> Number | None:
    return amount(total[1]) if (total := TOTAL.fullmatch(text)) else None
