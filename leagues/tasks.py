import time

from celery import shared_task
from django.utils import timezone

from leagues import rollover

# The worker also runs the tables' clocks, so a long rollover goes to the back of the queue this often.
SECONDS_AT_ONCE = 0.5


@shared_task
def roll_over() -> None:
    started = time.monotonic()
    while rollover.step(timezone.now()):
        if time.monotonic() - started >= SECONDS_AT_ONCE:
            roll_over.delay()
            return
