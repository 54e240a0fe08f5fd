import msgspec


class ViewData(msgspec.Struct, frozen=True, kw_only=True):
    """What a template is given: plain values, and never a node of the engine."""
