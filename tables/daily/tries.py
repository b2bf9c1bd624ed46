"""Beginning a try, and storing its moves. Nothing ends one but its last move, and nothing undoes a move."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.gate import check_may_play
from accounts.models import User
from rules_engine.solo import SoloTable
from tables.daily import hands, scores, streaks
from tables.models.daily import DailyDeal, DailyTry
from tables.refusals import Refused
from tables.seats.seating import finding_a_seat
from tables.store import locks


def begin(user: User, deal: DailyDeal, now: datetime) -> DailyTry:
    """On its day, the member's one try, ended or not. Afterwards, an unfinished try or a fresh practice."""
    with finding_a_seat(user, now):
        own = DailyTry.objects.filter(user=user, deal=deal)
        if not deal.is_over(now):
            if user.is_guest:
                raise Refused(_("Today's deals are for members. Sign up for free to play them."))
            return own.get_or_create(user=user, deal=deal, is_practice=False, defaults={"begun_at": now})[0]
        if unfinished := own.filter(ended_at=None).first():
            return unfinished
        own.filter(is_practice=True).delete()
        return own.create(user=user, deal=deal, is_practice=True, begun_at=now)


def store(attempt: DailyTry, table: SoloTable, now: datetime) -> bool:
    """Store the moves made since `attempt` was read. False if another move has come first."""
    unchanged = DailyTry.objects.filter(pk=attempt.pk, version=attempt.version)
    played = {"moves": table.moves[0], "version": table.version, "last_request": table.last_id}
    if table.state.result is None:
        return bool(unchanged.update(**played))
    with transaction.atomic():
        # A ban or a deletion takes this lock too, so each either is seen here or finds the score.
        locks.lock_players([attempt.user_id])
        if not unchanged.update(**played, ended_at=now, score=hands.score_of(table.state)):
            return False
        check_may_play(User.objects.get(pk=attempt.user_id), now)
        if not attempt.is_practice and not attempt.deal.is_over(now):
            ended = DailyTry.objects.filter(pk=attempt.pk)
            ended.update(streak=streaks.extend(attempt.user_id, now))
            scores.add(ended)
    return True
