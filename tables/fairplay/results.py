"""Hearing that a match has ended."""

from datetime import datetime

from tables.models import Kind, Status, Table
from tables.models.fairplay import Unstudied


def match_ended(table: Table, now: datetime) -> None:
    """Queue a match for the job. A private room or a game against the computer has nothing to cheat for."""
    if table.status == Status.FINISHED and table.kind in (Kind.PUBLIC, Kind.TOURNAMENT):
        Unstudied.objects.bulk_create([Unstudied(table=table, due_at=now)], ignore_conflicts=True)
