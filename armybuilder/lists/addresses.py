from dataclasses import dataclass
from typing import Literal

from django.urls import reverse

_HOMES = {"list_id": "builder", "token": "shared", "slug": "example", "entry": "published"}


@dataclass(frozen=True)
class Address:
    """Where a visitor finds a list: by its id if it is theirs, a link, a game, or an event."""

    by: Literal["list_id", "token", "slug", "entry"]
    value: str

    def of(self, page: str, **more: str) -> str:
        return reverse(page, kwargs={self.by: self.value, **more})

    @property
    def home(self) -> str:
        return self.of(_HOMES[self.by])

    @property
    def base(self) -> str:
        """What all its pages start with. Offline copies are kept under this."""
        return self.home.rstrip("/") + "/"
