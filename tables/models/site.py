"""Rows through which the site's processes know of each other."""

from django.db import models


class Pulse(models.Model):
    """When a web process, or the sweep, was last known to run."""

    name = models.CharField(primary_key=True, max_length=48)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Queue(models.Model):
    """A row to lock while looking for a table, so that players who ask at once meet at the same one."""

    name = models.CharField(primary_key=True, max_length=96)

    def __str__(self) -> str:
        return self.name
