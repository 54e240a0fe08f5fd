import msgspec


class ViewData(msgspec.Struct, frozen=True, kw_only=True):
    """What a template is given: plain values, and never a node of the engine."""

    def __getitem__(self, name: str) -> object:
        # A template tries this first, and catching the error took a third of each look-up.
        return getattr(self, name)
