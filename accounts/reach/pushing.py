"""The worker's sending of pushes: one task at a time, a batch side by side, and never in a transaction."""

import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db.models import QuerySet

from accounts.models import Push
from accounts.plumbing.compiled import compiled
from accounts.reach import browsers, occasions, webpush

logger = logging.getLogger(__name__)

BATCH = 20
BATCHES_AT_ONCE = 5
CLAIM = timedelta(minutes=1)
FIRST_PAUSE = timedelta(seconds=10)
MOST_ATTEMPTS = 8
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def send_due(clock: Callable[[], datetime]) -> None:
    for _ in range(BATCHES_AT_ONCE):
        if not (batch := _claim(now := clock())):
            return
        key, sent = webpush.site_key(), {}
        with ThreadPoolExecutor(BATCH) as threads:
            for push in batch:
                if written := _write(push, now):
                    message, until = written
                    sent[push] = threads.submit(webpush.post, push.address, message, key, now, until)
                else:
                    push.delete()
        for push, answer in sent.items():
            _note(push, answer.result(), clock())


@compiled
def _first_due(now: datetime) -> QuerySet[Push, int]:
    return Push.objects.filter(due_at__lte=now).order_by("due_at", "pk").values_list("pk", flat=True)[:BATCH]


def _claim(now: datetime) -> list[Push]:
    if not (ids := _first_due(now)) or Push.objects.filter(claimed_until__gt=now).exists():
        return []
    end, batch = now + CLAIM, Push.objects.filter(pk__in=ids)
    # Also due later, so that a push on which a worker fails does not stand before the others for ever.
    batch.filter(due_at__lte=now).update(claimed_until=end, due_at=end)
    ours = batch.filter(claimed_until=end)
    claimed = list(ours.select_related("address", "call__user__hours"))
    # Those whose browser signed out as they were made. Their claim would hold up every other push.
    ours.exclude(pk__in=[each.pk for each in claimed]).delete()
    return claimed


def _write(push: Push, now: datetime) -> tuple[bytes, datetime] | None:
    """The message for the service worker, and how long it may wait for the browser."""
    call, address = push.call, push.address
    if not webpush.service_of(address.endpoint) or not browsers.is_signed_in(address, call.user):
        return None
    if not (occasion := occasions.still_true(call, now, by_push=True)):
        return None
    with occasions.as_read_by(call.user):
        title, text = occasion.words()
    message = {"title": title, "text": text, "path": occasion.path, "tag": call.kind}
    return json.dumps(message).encode(), min(occasion.until, call.user.hours.next_quiet(now))


def _note(push: Push, status: int | None, now: datetime) -> None:
    row, service = Push.objects.filter(pk=push.pk), webpush.service_of(push.address.endpoint)
    if status in _GONE:
        push.address.delete()
        return
    if status is None or status >= HTTPStatus.MULTIPLE_CHOICES:
        # The rest of the address is a secret.
        logger.warning("%s did not take push %d: %s", service, push.pk, status or "no answer")
    may_pass = status is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500
    if may_pass and push.attempts + 1 < MOST_ATTEMPTS:
        row.update(
            due_at=now + FIRST_PAUSE * 2**push.attempts, claimed_until=None, attempts=push.attempts + 1
        )
    else:
        row.delete()
    if status is None:
        # Its other pushes would each hold up a batch, and the other services' with it.
        waiting = Push.objects.filter(due_at__lte=now, address__endpoint__startswith=f"{service}/")
        waiting.update(due_at=now + FIRST_PAUSE)
