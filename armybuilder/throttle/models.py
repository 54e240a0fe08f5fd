from django.db import models


class Tally(models.Model):
    """How often somebody has done one kind of thing in one span of time."""

    # A keyed hash of who, what and when, so that no address is stored.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=1)
    ends = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends}"
