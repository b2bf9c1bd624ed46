"""The queue of reviews.

The rows are the queue, and a scheduled task works it, so there is no message to lose. One hand of one review
is judged at a time, site-wide: however many players ask, the bots keep every other worker.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import F, QuerySet

from accounts.plumbing.compiled import compiled
from rules_engine.fields import Json
from rules_engine.review.course import course_of
from rules_engine.review.findings import review_hand
from tables.models import Seat
from tables.models.review import Review
from tables.store.history import hands_dealt, history_of
from tables.store.records import record_of

logger = logging.getLogger(__name__)

# A task begins no further hand after this long.
SHIFT = timedelta(seconds=0.7)
# After this long, a hand that was begun counts as lost with its worker.
CLAIM = timedelta(seconds=20)
MOST_ATTEMPTS = 3


def ask_for(seat: Seat, now: datetime) -> Review:
    """Queue the seat's review, unless it is there already. One that was given up gets another chance."""
    review, _is_new = Review.objects.get_or_create(
        seat=seat, defaults={"hands": hands_dealt(seat.table), "queued_at": now}
    )
    if review.status == "failed":
        review.queued_at, review.attempts = now, 0
        review.save(update_fields=["queued_at", "attempts"])
    return review


def work(clock: Callable[[], datetime]) -> None:
    ends_at = clock() + SHIFT
    while (now := clock()) < ends_at and (review := _claim(now)):
        mine = Review.objects.filter(pk=review.pk, done=review.done)
        if review.attempts >= MOST_ATTEMPTS:
            mine.update(queued_at=None, claimed_until=None)
            continue
        try:
            found = _judge(review.seat, review.done)
        except Exception:
            logger.exception("Hand %s at table %s could not be reviewed", review.done, review.seat.table_id)
            mine.update(queued_at=clock(), claimed_until=None)
            continue
        mine.update(
            done=review.done + 1,
            findings=review.findings + found,
            queued_at=clock() if review.done + 1 < review.hands else None,
            claimed_until=None,
            attempts=0,
        )


def _claim(now: datetime) -> Review | None:
    if (review := next(iter(_first()), None)) is None:
        return None
    queue = Review.objects.filter(queued_at__isnull=False)
    if queue.filter(claimed_until__gt=now).exists():
        return None
    unchanged = queue.filter(pk=review.pk, done=review.done, attempts=review.attempts)
    return review if unchanged.update(claimed_until=now + CLAIM, attempts=F("attempts") + 1) else None


@compiled
def _first() -> QuerySet[Review]:
    return Review.objects.filter(queued_at__isnull=False).order_by("queued_at", "pk")[:1]


def _judge(seat: Seat, hand: int) -> list[Json]:
    not_chosen = history_of(seat.table).not_chosen(hand)
    course = course_of(record_of(seat.table), hand)
    return [finding.to_dict() for finding in review_hand(course, seat.number, not_chosen)]
