"""The one way to change a tournament: lock it, change it, and note when it next needs attention.

Locks go in this order: players, the tournament, its tables, then wallets.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.sanctions import Kind, why_barred
from tables.refusals import Refused
from tournaments.models import Act, Entry, Participant, Stage, Tournament

REMINDER = timedelta(hours=1)
# An event under way is looked at this often, so that a look which comes late reveals an outage.
TICK = timedelta(seconds=3)
# A paused event is looked at too, in case no organiser is left to resume it.
PAUSED_TICK = timedelta(minutes=1)
REPEAT = timedelta(minutes=1)
# An event with real tiles is moved on by its organiser. It ends by itself only if they leave it this long.
LAPSE = timedelta(days=3)


@contextmanager
def changing(tournament_id: int, now: datetime) -> Iterator[Tournament]:
    """Yield the locked tournament, and store it. An exception undoes everything."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        yield tournament
        # A time that has passed stays as it is, for `progress` to see how late it comes.
        times = [tournament.due_at, next_due(tournament, now)]
        tournament.due_at = min((time for time in times if time is not None), default=None)
        tournament.version += 1
        tournament.save()


def next_due(tournament: Tournament, now: datetime) -> datetime | None:
    if tournament.has_real_tiles:
        return None if tournament.is_over else (tournament.seated_at or tournament.starts_at) + LAPSE
    if tournament.paused_at is not None:
        return now + PAUSED_TICK
    if tournament.stalled_at is not None:
        return now + TICK
    match tournament.stage:
        case Stage.SCHEDULED:
            due = tournament.opens_at
        case Stage.REGISTRATION if tournament.is_reminded:
            due = tournament.check_in_at
        case Stage.REGISTRATION:
            due = min(tournament.check_in_at, tournament.starts_at - REMINDER)
        case Stage.CHECK_IN:
            due = min(now + TICK, tournament.starts_at)
        case Stage.PLAYING:
            due = min(now + TICK, tournament.break_ends_at or now + TICK)
        case _:
            return None
    return max(due, now)


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    """In the order of entering, with their members or walk-ins."""
    members = Prefetch("participants", Participant.objects.select_related("user"))
    walk_ins = ["walk_ins"] if tournament.has_real_tiles else []
    return Entry.objects.filter(tournament=tournament).prefetch_related(members, *walk_ins)


def log(
    tournament: Tournament,
    kind: Act.Kind,
    now: datetime,
    author: User | None = None,
    reason: str = "",
    **details: object,
) -> Act:
    return Act.objects.create(
        tournament=tournament,
        kind=kind,
        at=now,
        round=tournament.round,
        author=author,
        reason=_as_logged(kind, author, reason, now),
        **details,
    )


def refuse_repeat(
    tournament: Tournament, kind: Act.Kind, now: datetime, author: User, reason: str, **details: object
) -> None:
    """Refuse an act that is in the log already, word for word: a form was sent twice."""
    reason = _as_logged(kind, author, reason, now)
    same = tournament.acts.filter(kind=kind, author=author, reason=reason, reversal=None, **details)
    if same.filter(at__gt=now - REPEAT).exists():
        raise Refused(_("You have just done that, so it was not done again."))


def _as_logged(kind: Act.Kind, author: User | None, reason: str, now: datetime) -> str:
    """A muted organiser still runs the event, but their words are left out. A correction's are the site's."""
    if reason and author and kind not in (Act.Kind.CORRECTION, Act.Kind.HOUSE_CHIPS, Act.Kind.CONFIRMATION):
        return "" if why_barred(author.pk, Kind.CHAT_MUTE, now) else reason
    return reason
