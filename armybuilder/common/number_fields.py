"""Fields for typed numbers.

None is a browser's `type=number`, which drops a comma and sends "1500-" as an empty value.
"""

from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.army.model import MAX_LIMIT
from rules.numbers import Number, pretty
from rules.typed_numbers import TwoReadingsError, read_number, unmistakable


class NumberField(forms.IntegerField):
    """Any exact number, with the bounds of an IntegerField."""

    widget = forms.TextInput
    default_error_messages = {"invalid": "Enter a number, such as 15 or 7.5."}
    keypad = "decimal"

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = {"class": "number", "autocomplete": "off"}
        # A phone's keypad has no minus sign.
        is_signed = not isinstance(self.min_value, int) or self.min_value < 0
        return attrs if is_signed else attrs | {"inputmode": self.keypad}

    def prepare_value(self, value: Any) -> Any:
        return unmistakable(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(self.prepare_value(value)).strip()
        if not text:
            return None
        try:
            number = read_number(text)
        except TwoReadingsError as readings:
            number = self.choose(readings)
        if number is None:
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return number

    def choose(self, readings: TwoReadingsError) -> Number:
        if isinstance(self.max_value, int) and readings.thousands > self.max_value:
            return readings.decimal
        raise ValidationError(str(readings), code="ambiguous")


class WholeNumberField(NumberField):
    default_error_messages = {"invalid": "Enter a whole number."}
    keypad = "numeric"

    def choose(self, readings: TwoReadingsError) -> Number:
        return readings.thousands

    def to_python(self, value: Any) -> Any:
        number = super().to_python(value)
        if not isinstance(number, int | None):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return number


class LimitField(NumberField):
    """Empty or 0 means no limit."""

    def __init__(self) -> None:
        message = f"It must be a number from 0 to {pretty(MAX_LIMIT)}, or empty for none."
        kinds = ["invalid", "min_value", "max_value"]
        super().__init__(
            label="limit",
            required=False,
            min_value=0,
            max_value=MAX_LIMIT,
            error_messages=dict.fromkeys(kinds, message),
        )

    def choose(self, readings: TwoReadingsError) -> Number:
        """Nobody means 1.5 by a limit of "1.500", but "7.125" could be either."""
        return super().choose(readings) if readings.thousands % 10 else readings.thousands

    def clean(self, value: Any) -> Number | None:
        number: Number | None = super().clean(value)
        if number and round(number, 3) != number:
            raise forms.ValidationError("It can have at most 3 decimal places.")
        return number or None
