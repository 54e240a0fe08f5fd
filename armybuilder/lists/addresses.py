from dataclasses import dataclass
from typing import Literal

from django.urls import reverse


@dataclass(frozen=True)
class Address:
    """Where a visitor finds a list: by its id if it is theirs, by a link, or as an example."""

    by: Literal["list_id", "token", "slug"]
    value: str

    def of(self, page: str, **more: str) -> str:
        return reverse(page, kwargs={self.by: self.value, **more})

    @property
    def home(self) -> str:
        return self.of({"list_id": "builder", "token": "shared", "slug": "example"}[self.by])

    @property
    def base(self) -> str:
        """What all its pages start with. Offline copies are kept under this."""
        return self.home.rstrip("/") + "/"
