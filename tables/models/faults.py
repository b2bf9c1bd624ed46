"""What has gone wrong with the site itself."""

from django.db import models

from tables.models.table import Table


class Outage(models.Model):
    """When one part of the site was last known to be out of order. There is one row for each part."""

    class Part(models.TextChoices):
        WEB = "web"
        # The sweep needs PostgreSQL, Redis and beat, so this stands for those too.
        SWEEP = "sweep"
        WORKER = "worker"

    part = models.CharField(primary_key=True, max_length=8, choices=Part)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.part


class Damage(models.Model):
    """Why a table was set aside, with the state that could not be loaded. No page shows the state."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="damage")
    # The kind of error alone: its words could name a hidden tile.
    error = models.CharField(max_length=100)
    state = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return f"{self.error} at {self.table_id}"
