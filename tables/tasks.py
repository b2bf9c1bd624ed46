"""Celery finds this module, and through it the tasks of the packages below."""

import time
from functools import partial

from celery import shared_task
from django.utils import timezone

import tables.daily.tasks
import tables.fairplay.tasks
import tables.review.tasks
import tables.talk.tasks  # noqa: F401
from tables.play import bots
from tables.play.damage import despite_damage
from tables.store import outbox, packing, pulses
from tables.upkeep import outages
from tables.upkeep import sweep as sweeping

# A sweep with more to do leaves it to the next, which begins with the clocks that have run out meanwhile.
SWEEP_SECONDS = 0.5
# Of every two seconds, so that a long backlog leaves the database and the worker to the tables.
PACKING_SECONDS = 0.25


@shared_task
def sweep() -> None:
    ends_at = time.monotonic() + SWEEP_SECONDS
    outages.note_restarted_servers(timezone.now())
    sweeping.sweep(timezone.now(), has_time=lambda: time.monotonic() < ends_at)


@shared_task
def play_bot(table_id: str) -> None:
    despite_damage(table_id, timezone.now(), partial(bots.move_for_bot, table_id, timezone.now))


@shared_task
def deliver_outbox() -> None:
    pulses.beat(pulses.WORKER, timezone.now())
    outbox.deliver(timezone.now())


@shared_task
def pack_matches() -> None:
    ends_at = time.monotonic() + PACKING_SECONDS
    packing.pack_ended(timezone.now(), has_time=lambda: time.monotonic() < ends_at)
