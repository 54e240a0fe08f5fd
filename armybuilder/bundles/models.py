"""Each row goes with its job, which is kept for a few days, and with its player."""

from collections.abc import Iterator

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


class Export(models.Model):
    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="exports")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    # The bytes of each part, once the job is done.
    sizes = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Export {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("export-all-result", args=[self.pk])

    def content(self, part: int) -> Iterator[bytes]:
        for pk in self.chunks.filter(part=part).order_by("pk").values_list("pk", flat=True):
            yield bytes(self.chunks.get(pk=pk).content)


class Chunk(models.Model):
    """A piece of an export's zip. It is in the database, which every worker can reach."""

    export = models.ForeignKey(Export, models.CASCADE, related_name="chunks")
    part = models.PositiveIntegerField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"A piece of part {self.part}"
