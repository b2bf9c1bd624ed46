"""Carrying out the policy. It is a step of the sweep, and keeps nothing between one run and the next.

It plans on tables read with no lock, and acts under their locks only where the same people still sit.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import Error as DatabaseFault
from django.db import transaction

from tables.models import Clock, Status
from tables.models.seat import Patience
from tables.play.changes import changing
from tables.play.gathering import Gathering
from tables.running import deals, pauses, places, policy, pools
from tables.running.policy import Party, Verdict
from tables.running.pools import Pool
from tables.seats import presence
from tables.store import locks
from tables.store.live import LiveTable
from tables.timing import timing

logger = logging.getLogger(__name__)

# An estimate is told again only once it is this far out.
NOTICEABLE = timedelta(seconds=6)


def tend(now: datetime, recovered_at: Callable[[], datetime | None]) -> None:
    """`recovered_at` tells when the site was last out of order."""
    waiting = pools.waiting(now)
    is_paused = bool(waiting and pauses.why_not_deal(now))
    for pool, tables in waiting.items():
        try:
            if is_paused:
                pauses.close_waiting(tables)
            else:
                _tend(pool, [_put_in_order(live, recovered_at) for live in tables], now)
        except DatabaseFault:
            raise
        except Exception:
            logger.exception("The running tables of %s could not be tended.", pool)


def _tend(pool: Pool, tables: list[LiveTable], now: datetime) -> None:
    by_id = {live.table.pk: live for live in tables if live.people and live.table.status == Status.WAITING}
    parties = {pk: pools.party_at(live) for pk, live in by_id.items()}
    called = {pk: parties.pop(pk) for pk, live in by_id.items() if _is_called(live, parties[pk])}
    parties = {pk: pools.with_avoided(party, pool) for pk, party in parties.items()}
    short = [party for party in parties.values() if party.free and pools.is_attended(by_id[party.id])]
    for guest, host, both in policy.merges(
        short, timing(), is_guarded=len(short) > 1 and pools.is_guarded(pool)
    ):
        del parties[guest.id], parties[host.id]
        if (merged := _merge(guest, host, pool, now)) is None:
            return
        by_id[host.id], parties[host.id] = merged, replace(pools.party_at(merged), avoided=both.avoided)
    looking = [party for party in parties.values() if party.free and party.kept_until is None]
    hands = pools.hands(pool, filter(None, (party.follows for party in looking)), now) if looking else []
    verdicts = policy.verdicts(list(parties.values()), hands, now, timing())
    for pk, party in (parties | called).items():
        verdict = verdicts.get(pk, Verdict("players", now))
        if _would_change(by_id[pk], verdict):
            with changing(pk, now) as live:
                if _is_still(live, party):
                    _carry_out(live, party, verdict)


def _is_called(live: LiveTable, party: Party) -> bool:
    return live.table.clock == Clock.DEAL and len(party.seats) >= party.needs and party.kept_until is None


def _is_still(live: LiveTable, party: Party) -> bool:
    if live.table.status != Status.WAITING or not live.people:
        return False
    found = pools.party_at(live)
    return (found.seats, found.kept_until) == (party.seats, party.kept_until)


@transaction.atomic
def _merge(guest: Party, host: Party, pool: Pool, now: datetime) -> LiveTable | None:
    """The host's table with both parties at it, or None if anything has changed meanwhile."""
    locks.lock_players(guest.seats)
    with places.changing_both(guest.id, host.id, now) as (source, target):
        numbers = policy.placed(pools.with_avoided(guest, pool), host)
        if not (numbers and _is_still(source, guest) and _is_still(target, host)):
            return None
        places.move(source, target, numbers)
    return target


def _is_due(live: LiveTable, verdict: Verdict) -> bool:
    is_anybody_here = any(seat.connected for seat in live.people)
    return is_anybody_here and verdict.deal_at is not None and verdict.deal_at <= live.now


def _would_change(live: LiveTable, verdict: Verdict) -> bool:
    if _is_due(live, verdict):
        return live.table.clock != Clock.DEAL or deals.can_deal(live)
    told = Gathering.of(live.table)
    drift = abs((told.expected_at or live.now) - (verdict.expected_at or live.now))
    shown = (told.reason, told.watch, live.table.clock_ends_at)
    return shown != (verdict.reason, verdict.watch, _clock_of(live, verdict)) or drift >= NOTICEABLE


def _clock_of(live: LiveTable, verdict: Verdict) -> datetime | None:
    return verdict.deal_at if verdict.deal_at is not None and verdict.deal_at > live.now else None


def _carry_out(live: LiveTable, party: Party, verdict: Verdict) -> None:
    if _is_due(live, verdict):
        deals.call(live)
        return
    told = {"reason": verdict.reason, "watch": verdict.watch, "expected_at": verdict.expected_at}
    live.table.gathering = replace(Gathering.of(live.table), **told).stored()  # type: ignore[arg-type]
    live.clear_clock()
    if ends_at := _clock_of(live, verdict):
        live.set_clock(Clock.FILL, ends_at - party.since)
        live.table.clock_ends_at = ends_at


def _put_in_order(live: LiveTable, recovered_at: Callable[[], datetime | None]) -> LiveTable:
    """Settle what follows once no place is kept any more."""
    gathering = Gathering.of(live.table)
    if gathering.awaited(live.now):
        return live
    if any(each.is_awaited for each in gathering.kept):
        if not gathering.previous:
            return _give_up_on_partner(live)
        if (recovered := recovered_at()) and (until := recovered + timing().regroup) > live.now:
            return _keep_places(live, until)
    return _part(live, numbers) if (numbers := _held_back(live)) else live


def _give_up_on_partner(seen: LiveTable) -> LiveTable:
    """Whoever asked for a hand with a friend is given no other, unless they have pressed Deal now."""
    if len(seen.people) > 1 or seen.people[0].patience == Patience.DEAL_NOW:
        return seen
    with changing(seen.table.pk, seen.now) as live:
        if live.table.status == Status.WAITING and len(live.people) == 1:
            presence.stand_up(live, live.people[0])
    return live


def _keep_places(seen: LiveTable, until: datetime) -> LiveTable:
    with changing(seen.table.pk, seen.now) as live:
        if live.table.status == Status.WAITING:
            live.table.gathering = replace(Gathering.of(live.table), kept_until=until).stored()
    return live


@transaction.atomic
def _part(seen: LiveTable, numbers: dict[int, int]) -> LiveTable:
    """Give those whom bots may not play a table of their own, so that the others need not wait."""
    locks.lock_players(numbers)
    with changing(seen.table.pk, seen.now) as live:
        if live.table.status == Status.WAITING and _held_back(live) == numbers:
            own = places.open_table(places.Terms.of(live.table), live.now, Gathering(reason="people"))
            with changing(own.pk, live.now) as target:
                places.move(live, target, numbers)
    return live


def _held_back(live: LiveTable) -> dict[int, int]:
    """The seats of those who need more people than there are, and their partners', unless that is all."""
    needy = {seat.user_id for seat in live.people if seat.least_people > len(live.people)}
    going = [seat for seat in live.people if seat.user_id in needy or seat.partner in needy]
    return (
        {seat.user_id: seat.number for seat in going if seat.user_id} if len(going) < len(live.people) else {}
    )
