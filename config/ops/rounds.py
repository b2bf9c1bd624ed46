"""What each web process does by itself, since it must not depend on a worker."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Thread

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import close_old_connections
from django.utils import timezone

from config.ops.alerts import lookout
from config.ops.banners import board

logger = logging.getLogger(__name__)


def start() -> None:
    _repeat("banners", board.READ_SECONDS, lambda: board.read(timezone.now()))
    # The embedded site's tasks run in this process, and die with it.
    if not settings.EMBEDDED:
        _repeat("lookout", lookout.LOOK_SECONDS, partial(lookout.Lookout().look, timezone.now))


def _repeat(name: str, seconds: float, work: Callable[[], None]) -> None:
    def for_ever() -> None:
        while True:
            try:
                work()
            except DatabaseFault as error:
                logger.debug("The round of %s got no answer from the database: %r", name, error)
            except Exception:
                logger.exception("The round of %s failed", name)
            close_old_connections()
            time.sleep(seconds)

    Thread(target=for_ever, name=name, daemon=True).start()
