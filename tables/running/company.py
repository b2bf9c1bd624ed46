"""Going on from a hand to the company's next. The first to ask opens it, and it keeps the others' places."""

from dataclasses import replace
from datetime import datetime

from tables.models import Seat, Status, Table
from tables.play.changes import changing
from tables.play.gathering import Gathering, Kept, next_number, tally_after
from tables.running import onward, places, pools
from tables.running.places import Applicant
from tables.store.live import LiveTable
from tables.timing import timing


def rejoin(applicant: Applicant, ended_id: str, now: datetime) -> Table | None:
    """Seat a player with the people of their last hand. None if those have gone on, or are kept from them."""
    me = applicant.user.pk
    ties = pools.ties_of(me, applicant.terms.pool)
    # The hand that has ended is the lock under which players who ask at once agree on the next.
    with changing(ended_id, now, savepoint=False) as ended:
        seat, is_same_stake = ended.seat_of(me), ended.table.stake == applicant.terms.pool.stake
        if seat is None or seat.has_left or ended.table.status != Status.FINISHED or not is_same_stake:
            return None
        latest = onward.latest_of(ended.table.company)
        if latest is None or (latest.pk != ended_id and not _follows(latest, ended)):
            return None
        known = {seat.user_id for seat in ended.people}
        # It is the blocker who goes, so that a block throws nobody out.
        staying = {seat.user_id for seat in ended.people if _stays(seat)}
        if not any(how == "blocked" and other in staying for other, how in ties):
            latest = _open_next(ended, applicant) if latest.pk == ended_id else latest
            avoided = {other for other, how in ties if how != "friend" or other not in known}
            if table := _take_place(latest.pk, applicant, avoided, now):
                return table
        say_leaving(ended, me, is_leaving=True)
        return None


def say_leaving(live: LiveTable, user_id: int, *, is_leaving: bool) -> None:
    """Give up the place at the next hand, or claim it again."""
    live.seat_held_by(user_id).leaving = is_leaving
    latest = None if live.table.is_live else onward.latest_of(live.table.company)
    if latest is not None and _follows(latest, live):
        with changing(latest.pk, live.now) as following:
            gathering = Gathering.of(following.table)
            is_free = any(
                each.user == user_id and each.number in following.free_numbers for each in gathering.kept
            )
            if following.table.status == Status.WAITING and is_free and not following.seat_of(user_id):
                following.table.gathering = gathering.awaiting(user_id, not is_leaving).stored()


def _follows(table: Table, ended: LiveTable) -> bool:
    return table.status == Status.WAITING and table.round == ended.table.round + 1


def _stays(seat: Seat) -> bool:
    return seat.is_self_played and not seat.leaving and seat.user_id is not None


def _open_next(ended: LiveTable, applicant: Applicant) -> Table:
    table = ended.table
    kept = tuple(
        Kept(
            next_number(seat.number),
            seat.user_id,
            seat.name,
            seat.face,
            is_awaited=_stays(seat),
            evening=seat.evening,
            tally=tally_after(seat, table, ended.seats),
        )
        for seat in ended.seats
        if seat.is_bot or _stays(seat)
    )
    kept_until = (table.ended_at or ended.now) + timing().regroup
    if any(_stays(seat) and seat.connected and seat.user_id != applicant.user.pk for seat in ended.people):
        # People who have all lingered over the scores are not parted by the first to go on.
        kept_until = max(kept_until, ended.now + min(timing().fill, timing().regroup))
    gathering = Gathering(previous=table.pk, kept=kept, kept_until=kept_until)
    if gathering.awaited(ended.now).keys() - {applicant.user.pk}:
        gathering = replace(gathering, reason="company")
    following = places.open_table(applicant.terms, ended.now, gathering, after=table)
    onward.send_spectators(table, following)
    return following


def _take_place(table_id: str, applicant: Applicant, avoided: set[int], now: datetime) -> Table | None:
    with changing(table_id, now, savepoint=False) as live:
        if live.table.status != Status.WAITING or avoided & {seat.user_id for seat in live.people}:
            return None
        awaited = Gathering.of(live.table).awaited(now)
        awaited.pop(applicant.user.pk, None)
        free = set(live.free_numbers) - set(awaited.values())
        if not free:
            return None
        own = applicant.carried.number
        if own in free:
            return places.take(live, applicant, own)
        partner = applicant.carried.partner
        if live.table.stake and (partner in awaited or live.seat_of(partner)):
            # Any other seat would make opponents of two friends.
            return None
        return places.take(live, applicant.carrying(partner=None), max(free))
