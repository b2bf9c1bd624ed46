"""Hearing from the outbox that a table has ended."""

from datetime import datetime

from django.utils.text import Truncator

from accounts import notices
from accounts.models import StaffAct
from tables.careers.awards import walked_out
from tables.models import Seat, Table
from tables.models import Status as TableStatus
from tournaments.entry import entering
from tournaments.event import letters
from tournaments.event.changes import changing, entries_of, log
from tournaments.models import Act, Match, Status, Tournament
from tournaments.models.play import LONGEST_REASON
from tournaments.rules.scoring import draw_lot
from tournaments.running import rounds


def match_ended(table: Table, now: datetime) -> None:
    match = Match.objects.filter(table=table).first() if table.policy.is_arranged else None
    if match is None:
        return
    with changing(match.tournament_id, now) as tournament:
        match.refresh_from_db()
        if match.state != Match.State.LIVE:
            return
        if table.status == TableStatus.FINISHED:
            _record(tournament, match, table, now)
        else:
            # Staff voided it, which is a ruling like an organiser's, or else the site did for a fault.
            by_staff = StaffAct.objects.filter(target_type=table._meta.label_lower, target_id=table.pk).last()
            tournament.is_swayed |= by_staff is not None
            reason = Truncator(by_staff.reason if by_staff else "").chars(LONGEST_REASON)
            log(tournament, Act.Kind.REPLAY, now, reason=reason, match=match)
            rounds.replay(tournament, match, now)


def _record(tournament: Tournament, match: Match, table: Table, now: datetime) -> None:
    seats = list(table.seats.order_by("number"))
    sides = list(match.sides.all())
    for side in sides:
        side.total = seats[side.seat].total
        side.has_forfeited = any(map(_has_forfeited, seats[side.seat :: len(sides)]))
        side.lot = draw_lot(table.secret, side.seat)
        side.save()
    match.state = Match.State.FINISHED
    match.save(update_fields=["state"])
    for user_id in filter(None, (seat.user_id for seat in seats)):
        notices.dismiss_summons(user_id)
    away = [side.entry_id for side in sides if side.has_forfeited]
    dropped = list(entries_of(tournament).filter(pk__in=away, status=Status.PLAYING))
    entering.release(dropped, Status.LEFT)
    # The desk vouched for somebody who never came, which kept their fee in the pool and a place from another.
    never_came = [seat.user_id for seat in seats if seat.user_id and not seat.connection]
    if dropped and tournament.acts.filter(kind=Act.Kind.CHECK_IN, member__in=never_came).exists():
        tournament.is_swayed = True
    letters.send(tournament, entering.members_of(dropped), letters.FORFEITED, now)
    rounds.note_end_of_round(tournament, now)


def _has_forfeited(seat: Seat) -> bool:
    """Never coming is a forfeit, and so is walking out. An absence that the site caused is not."""
    if seat.is_bot or (seat.excused and not seat.has_left):
        return False
    return not seat.connection or walked_out(seat)
