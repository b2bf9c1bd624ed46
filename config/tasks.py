"""Tasks that span the apps."""

import logging
import time

from celery import shared_task
from django.utils import timezone

from config.celery import app
from config.ops.alerts import audits, queues
from config.ops.contact import enquiries
from config.ops.dashboard import presence, summing
from config.ops.launch import trial_mail

logger = logging.getLogger(__name__)

# Of every ten seconds, so that a long past leaves the database and the worker to the tables.
SUMMING_SECONDS = 1


@shared_task
def run_in_turn(*names: str) -> None:
    """Several tasks for one message, which costs more than a task that finds nothing to do."""
    for name in names:
        try:
            app.tasks[name]()
        except Exception:
            logger.exception("Task %s failed", name)


@shared_task
def keep_watch() -> None:
    now = timezone.now()
    presence.count_heads(now)
    trial_mail.note_success(now)
    enquiries.delete_old(now)
    queues.tell_of_new(now)


@shared_task
def sum_figures() -> None:
    ends_at = time.monotonic() + SUMMING_SECONDS
    summing.catch_up(timezone.now(), has_time=lambda: time.monotonic() < ends_at)


@shared_task
def audit_ledger() -> None:
    audits.audit_if_due(timezone.now())
