"""The fair-play job, for Celery."""

from celery import shared_task
from django.utils import timezone

from tables.fairplay import flagging, members

# The schedule's interval. At a longer one, a busy site's matches would take a core from play all at once.
ROUND_SECONDS = 10


@shared_task
def raise_flags(until: float = 0) -> None:
    """A backlog is worked off in short tasks, with the bots' in between, until the next round takes over."""
    until = until or timezone.now().timestamp() + ROUND_SECONDS
    members.erase_notes()
    if flagging.study_batch(timezone.now()) and timezone.now().timestamp() < until:
        raise_flags.delay(until)
