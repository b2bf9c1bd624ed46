"""Rows through which the site's processes know of each other."""

from django.db import models

from tables.models.table import Table


class Pulse(models.Model):
    """When a web process, or the sweep, was last known to run."""

    name = models.CharField(primary_key=True, max_length=48)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Lock(models.Model):
    """A row that exists only to be locked."""

    name = models.CharField(primary_key=True, max_length=96)

    def __str__(self) -> str:
        return self.name


class Dispatch(models.Model):
    """The end of a match, waiting in the outbox for one handler."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    handler = models.CharField(max_length=200)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.handler} for {self.table_id}"
