"""Tasks that span the apps."""

import logging

from celery import shared_task

from config.celery import app

logger = logging.getLogger(__name__)


@shared_task
def run_in_turn(*names: str) -> None:
    """Several tasks for one message, which costs more than a task that finds nothing to do."""
    for name in names:
        try:
            app.tasks[name]()
        except Exception:
            logger.exception("Task %s failed", name)
