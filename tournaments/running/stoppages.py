"""Stopping an event's time, for an organiser's pause or the site's outage, and giving that time back."""

from datetime import datetime, timedelta

from tables.seats import hosting
from tournaments.models import Act, Match, Stage, Tournament

# What the desk adds to a check-in or a break at one press.
DELAY = timedelta(minutes=10)


def stop_tables(tournament: Tournament, now: datetime) -> None:
    for table_id in _live_tables(tournament):
        hosting.pause(table_id, now)


def restart(tournament: Tournament, now: datetime) -> None:
    stopped_at = min(time for time in (tournament.paused_at, tournament.stalled_at, now) if time)
    tournament.paused_at = tournament.stalled_at = tournament.due_at = None
    give_back(tournament, now - stopped_at, now)
    for table_id in _live_tables(tournament):
        hosting.resume(table_id, now)


def give_back(tournament: Tournament, lost: timedelta, now: datetime) -> None:
    """Lengthen the check-in or the break by the time lost, though never past a whole one from now."""
    if tournament.stage == Stage.CHECK_IN:
        whole = now + timedelta(minutes=tournament.check_in_minutes) + delays(tournament) * DELAY
        # A check-in that was opened early has more than a whole one left, and keeps it.
        tournament.starts_at = max(tournament.starts_at, min(tournament.starts_at + lost, whole))
    elif tournament.break_ends_at is not None:
        whole = now + timedelta(seconds=tournament.break_seconds) + delays(tournament) * DELAY
        tournament.break_ends_at = min(tournament.break_ends_at + lost, whole)


def delays(tournament: Tournament) -> int:
    """How often the desk has put off the next round."""
    return tournament.acts.filter(kind=Act.Kind.DELAY, round=tournament.round).count()


def _live_tables(tournament: Tournament) -> list[str]:
    live = tournament.matches.filter(state=Match.State.LIVE)
    return list(live.order_by("table_id").values_list("table_id", flat=True))
