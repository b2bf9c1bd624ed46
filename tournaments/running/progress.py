"""The one place where time passing changes an event. It may run late, twice or in several workers."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.plumbing.compiled import compiled
from tables.store import pulses
from tables.timing import timing
from tournaments.entry import invitations
from tournaments.event import letters
from tournaments.event.changes import REMINDER, TICK, log, next_due
from tournaments.event.rights import organisers_of
from tournaments.models import Act, Stage, Tournament
from tournaments.running import ending, rounds, stoppages

logger = logging.getLogger(__name__)

BATCH = 100
RETRY = timedelta(seconds=10)


def advance(now: datetime) -> None:
    for pk in _due(now):
        due = Tournament.objects.filter(due_at__lte=now)
        try:
            with transaction.atomic():
                tournament = due.select_for_update(no_key=True, skip_locked=True).filter(pk=pk).first()
                if tournament is not None:
                    _tend(tournament, now)
        except Exception:
            logger.exception("Tournament %s could not be advanced.", pk)
            due.filter(pk=pk).update(due_at=now + RETRY)


@compiled
def _due(now: datetime) -> QuerySet[Tournament, int]:
    return Tournament.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)[:BATCH]


def _tend(tournament: Tournament, now: datetime) -> None:
    before = _shown(tournament)
    if tournament.has_real_tiles:
        if (due := next_due(tournament, now)) and now >= due:
            ending.lapse(tournament, now)
    elif tournament.paused_at is None:
        lateness = now - (tournament.due_at or now)
        if pulses.is_web_down(now):
            _stall(tournament, now)
        elif tournament.stalled_at is not None:
            stoppages.restart(tournament, now)
            _take_due_steps(tournament, now, is_late=True)
        elif lateness >= timing().outage:
            stoppages.give_back(tournament, lateness + TICK, now)
            _take_due_steps(tournament, now, is_late=True)
        else:
            _take_due_steps(tournament, now, is_late=False)
    elif all(organiser.is_shut_out(now) for organiser in organisers_of(tournament)):
        stoppages.restart(tournament, now)
        log(tournament, Act.Kind.RESUMPTION, now)
    tournament.due_at = next_due(tournament, now)
    tournament.version += _shown(tournament) != before
    tournament.save()


def _take_due_steps(tournament: Tournament, now: datetime, *, is_late: bool) -> None:
    if tournament.stage == Stage.SCHEDULED and now >= tournament.opens_at:
        if not organisers_of(tournament):
            log(tournament, Act.Kind.CANCELLATION, now)
            ending.cancel(tournament, now)
            return
        tournament.stage = Stage.REGISTRATION
        invitations.send_unsent(tournament, now)
    if tournament.stage == Stage.REGISTRATION:
        if now >= tournament.check_in_at:
            tournament.stage = Stage.CHECK_IN
            if is_late:
                tournament.starts_at = now + timedelta(minutes=tournament.check_in_minutes)
            letters.send_to_all(tournament, letters.CHECK_IN, now)
        elif not tournament.is_reminded and now >= tournament.starts_at - REMINDER:
            tournament.is_reminded = True
            letters.send_to_all(tournament, letters.REMINDER, now, minutes=tournament.check_in_minutes)
    elif tournament.stage == Stage.CHECK_IN and now >= tournament.starts_at:
        rounds.start(tournament, now)
    elif tournament.break_ends_at is not None and now >= tournament.break_ends_at:
        rounds.go_on(tournament, now)


def _stall(tournament: Tournament, now: datetime) -> None:
    """Its tables need no pause: while the site is down, the sweep holds the clocks of every table."""
    if tournament.stalled_at is None:
        # It is noticed this much after it began, at the most.
        tournament.stalled_at = (tournament.due_at or now) - timing().outage - TICK


def _shown(tournament: Tournament) -> tuple[object, ...]:
    """Most looks change none of this, and then open pages need not be sent anything."""
    times = tournament.starts_at, tournament.break_ends_at, tournament.paused_at
    return tournament.stage, tournament.round, *times
