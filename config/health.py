"""`/healthz`, for a load balancer or a monitor."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    probes = {"database": _ask_database} | ({} if settings.EMBEDDED else {"redis": _ask_redis})
    checks = {name: _answers(name, probe) for name, probe in probes.items()}
    ok = all(checks.values())
    return JsonResponse({"ok": ok, "checks": checks}, status=200 if ok else 503)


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
    cache.get("healthz")
