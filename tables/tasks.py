"""Celery finds this module, and through it the tasks of the packages below."""

from celery import shared_task
from django.utils import timezone

import tables.fairplay.tasks
import tables.review.tasks
import tables.talk.tasks  # noqa: F401
from tables import bots, outbox
from tables import sweep as sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep(timezone.now())


@shared_task
def play_bot(table_id: str) -> None:
    bots.move_for_bot(table_id, timezone.now)


@shared_task
def deliver_outbox() -> None:
    outbox.deliver(timezone.now())
