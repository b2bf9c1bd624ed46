"""A dead worker can neither report itself nor send mail, so each web process keeps a lookout."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts import mail
from config.models import Milestone
from config.ops.alerts import staff
from config.ops.health import LONGEST_SILENCE, WORKERS
from tables.store import pulses

logger = logging.getLogger(__name__)

LOOK_SECONDS = 30
# Longer than a restart takes.
PATIENCE = timedelta(minutes=2)
# Between two alarms: about one silence, and about a worker that comes and goes.
REMINDER = timedelta(days=1)
PAUSE = timedelta(hours=1)

SILENT = gettext_noop("A worker has stopped. Bots, clocks or mail stand still until it is started again.")


class Lookout:
    """It counts only the silence that it has watched, since no worker can beat while the database is away."""

    def __init__(self) -> None:
        self.silent_since: datetime | None = None

    def look(self, clock: Callable[[], datetime]) -> None:
        now, since, self.silent_since = clock(), self.silent_since, None
        silences = pulses.silences(now)
        if all(silences.get(pulse, timedelta.max) < LONGEST_SILENCE for pulse in WORKERS.values()):
            return
        self.silent_since = since = since or now
        if now - since >= PATIENCE:
            _raise_alarm(since, now)
            mail.send_due(clock)


@transaction.atomic
def _raise_alarm(since: datetime, now: datetime) -> None:
    if Milestone.claim("told-of-worker", now, unless_since=max(now - REMINDER, min(now - PAUSE, since))):
        logger.error("A worker, or beat, has been silent since %s. The admins are told.", since)
        for user in staff.holding("config.run_site", now):
            staff.tell(user, "worker", SILENT, {}, reverse("admin:index"), now)
