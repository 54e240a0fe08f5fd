"""Fields for whole-number settings, bounded as their types are, and the words for lengths."""

from typing import Any

import msgspec

from armybuilder.common.number_fields import WholeNumberField
from rules.army.battle_plan import Setting


def whole_number(
    setting: type[Setting], name: str, label: str, most: int | None = None, **options: Any
) -> WholeNumberField:
    """`most` lowers the setting's own maximum."""
    shape = msgspec.inspect.type_info(
        next(field.type for field in msgspec.structs.fields(setting) if field.name == name)
    )
    number = shape.types[0] if isinstance(shape, msgspec.inspect.UnionType) else shape
    assert isinstance(number, msgspec.inspect.IntType)
    assert number.le is not None
    most = number.le if most is None else min(most, number.le)
    message = f"Enter a whole number from {number.ge} to {most:,}."
    return WholeNumberField(
        label=label,
        min_value=number.ge,
        max_value=most,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), message),
        **options,
    )


def measure_name(measure: str) -> str:
    return "inches" if measure == '"' else measure
