import functools
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Without Python 3.11's lock, by which one slow list would hold up every other."""

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            # If two threads work it out at once, both get the first one's.
            return instance.__dict__.setdefault(self.attrname, self.func(instance))


__all__ = ["cached_property"]
