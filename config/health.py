"""`/healthz`, for a monitor."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from tables import pulses

logger = logging.getLogger(__name__)

# Scheduled tasks beat these, so both also fall silent without beat.
WORKERS = {"worker": pulses.WORKER, "clocks": pulses.SWEEP}
LONGEST_SILENCE = timedelta(seconds=15)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = {"database": _answers("database", _ask_database)}
    if not settings.EMBEDDED:
        checks["redis"] = _answers("redis", _ask_redis)
        checks |= workers_running(timezone.now()) if checks["database"] else dict.fromkeys(WORKERS, False)
    ok = all(checks.values())
    return JsonResponse({"ok": ok, "checks": checks}, status=200 if ok else 503)


def workers_running(now: datetime) -> dict[str, bool]:
    try:
        silences = pulses.silences(now)
    except DatabaseFault:
        silences = {}
    return {name: silences.get(pulse, timedelta.max) < LONGEST_SILENCE for name, pulse in WORKERS.items()}


def _answers(name: str, probe: Callable[[], None]) -> bool:
    try:
        probe()
    except (DatabaseFault, RedisError) as error:
        logger.warning("No answer from %s: %s", name, error)
        return False
    return True


def _ask_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")


def _ask_redis() -> None:
    shared: Any = cache
    shared.ping()
