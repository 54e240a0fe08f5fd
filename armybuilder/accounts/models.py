from django.conf import settings
from django.db import models


class Account(models.Model):
    """What Django's own table of users has no column for. Saving a user keeps it up to date."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # Not unique: names that differ only in case could once be taken side by side.
    folded_name = models.CharField(max_length=64, db_index=True)
    # The user's address, once they have shown that they read its mail.
    confirmed_email = models.EmailField(blank=True)

    def __str__(self) -> str:
        return f"Account {self.pk}"
