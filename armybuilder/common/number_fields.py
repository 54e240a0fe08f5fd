"""Fields for typed numbers.

None is a browser's `type=number`, which drops a comma and sends "1500-" as an empty value.
"""

from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.numbers import Number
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
