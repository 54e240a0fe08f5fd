"""Each row goes with its job, which is kept for a few days, and with its player."""

from django.db import models
from django.urls import reverse

from armybuilder.jobs.models import Job
from armybuilder.lists.models import TOKEN_LENGTH, Player, new_token


class Import(models.Model):
    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="imports")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    # A hash of the upload, by which a double click is recognised.
    key = models.CharField(max_length=64)
    # What became of each list, once the job is done.
    outcomes = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import-all-result", args=[self.pk])
