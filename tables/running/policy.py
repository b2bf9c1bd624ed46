"""Which waiting tables merge, and when each deals. It reads nothing, so a benchmark can drive it too.

A party is the people at one waiting table. Parties are never split, and merge whenever they fit at one table.
One that is still short of four may wait for a hand in play whose people it would fit with, if that hand
should end before its patience does. Otherwise bots fill its seats.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from tables.models.seat import SEATS, Patience
from tables.timing import Timing

# What people take over the scores before they ask for the next hand.
READING = timedelta(seconds=8)
# A deal is called this long before patience ends, so that the salts can still come in time.
MARGIN = timedelta(seconds=4)
# An estimate errs both ways, so a hand that should end this much too late is still worth the wait.
LEEWAY = timedelta(seconds=15)
# Tables are read one after another, so a hand's people can be missed just as they go on to the next.
SECOND_LOOK = timedelta(seconds=1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    id: str
    # The seat of each user at the next deal, with those for whom one is kept.
    seats: Mapping[int, int]
    # The users with whom one of them may not be seated.
    avoided: frozenset[int] = frozenset()
    # The fewest people with whom they may be dealt in.
    needs: int = 1
    has_partners: bool = False
    is_new: bool = False

    @property
    def free(self) -> set[int]:
        return set(range(SEATS)) - set(self.seats.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class Party(Group):
    since: datetime
    # Until when a seat is kept for somebody, if one is.
    kept_until: datetime | None = None
    patience: str = ""
    # It waits for a friend, and so sits with no stranger: for a partner, or for the friend whom it `follows`.
    is_private: bool = False
    follows: int | None = None
    # The hand that it has been waiting for, and the one that it has come from.
    watch: str | None = None
    previous: str = ""

    def last_call(self, spans: Timing) -> datetime:
        return self.since + spans.patience - MARGIN

    def can_wait_until(self, time: datetime | None, spans: Timing) -> bool:
        is_patient = self.patience == Patience.WAIT_ON or len(self.seats) < self.needs
        return time is None or is_patient or time <= self.last_call(spans)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand(Group):
    ends_at: datetime


@dataclass(frozen=True, slots=True)
class Verdict:
    """`deal_at` is None if only somebody's coming can bring the deal."""

    reason: str
    deal_at: datetime | None
    watch: str | None = None
    expected_at: datetime | None = None


def placed(guest: Group, host: Group, *, is_guarded: bool = False) -> dict[int, int] | None:
    """The seats that the guest's people would have at the host's table, or None if they do not fit.

    They keep their numbers, or else their places among themselves, with the start as little sooner as can
    be. In a guarded pool two newcomers do not fit, so that pressing Play together is no way to meet.
    """
    size, free = len(guest.seats) + len(host.seats), host.free
    if size > SEATS or guest.avoided & host.seats.keys() or host.avoided & guest.seats.keys():
        return None
    # Nobody is made to wait for people because of somebody else's needs.
    if (size < max(guest.needs, host.needs) and guest.needs != host.needs) or (
        is_guarded and guest.is_new and host.is_new
    ):
        return None
    turned = (
        {user: (number + turn) % SEATS for user, number in guest.seats.items()} for turn in range(SEATS)
    )
    if fitting := [seats for seats in turned if free >= set(seats.values())]:
        return min(fitting, key=lambda seats: max(0, *(guest.seats[user] - seats[user] for user in seats)))
    return None if guest.has_partners else dict(zip(guest.seats, sorted(free), strict=False))


def hosts_for(
    guest: Party, parties: Iterable[Party], spans: Timing, *, is_guarded: bool = False
) -> list[Party]:
    """The parties that this one could join, the best first: the fullest, then the longest waiting."""
    if guest.kept_until is not None:
        return []
    hosts = [
        host
        for host in parties
        if host is not guest
        and not host.is_private
        and (guest.follows in host.seats if guest.is_private else True)
        and guest.can_wait_until(host.kept_until, spans)
        and placed(guest, host, is_guarded=is_guarded)
    ]
    return sorted(hosts, key=lambda host: (-len(host.seats), host.since))


def merges(
    parties: Sequence[Party], spans: Timing, *, is_guarded: bool = False
) -> Iterator[tuple[Party, Party, Party]]:
    """Each guest, its host, and the party that they become. The smallest parties move, the newest first."""
    left = {party.id: party for party in parties}
    for table_id in sorted(left, key=lambda each: (not left[each].is_private, *_rank(left[each]))):
        guest = left[table_id]
        for host in hosts_for(guest, left.values(), spans, is_guarded=is_guarded)[:1]:
            del left[guest.id]
            left[host.id] = joined(guest, host)
            yield guest, host, left[host.id]


def joined(guest: Party, host: Party) -> Party:
    wishes = {guest.patience, host.patience}
    return replace(
        host,
        seats={**host.seats, **(placed(guest, host) or {})},
        avoided=host.avoided | guest.avoided,
        needs=max(host.needs, guest.needs),
        has_partners=host.has_partners or guest.has_partners,
        is_new=host.is_new or guest.is_new,
        since=min(host.since, guest.since),
        patience=Patience.DEAL_NOW if Patience.DEAL_NOW in wishes else "",
    )


def verdicts(
    parties: Sequence[Party], hands: Sequence[Hand], now: datetime, spans: Timing
) -> dict[str, Verdict]:
    """What each party is to do, once none can merge. Those that have waited longest choose a hand first."""
    unclaimed = {hand.id: hand for hand in hands}
    for party in parties:
        # A company that is still gathering may be complete sooner than it need be.
        if party.kept_until is not None and party.previous:
            ended_at = party.kept_until - spans.regroup
            unclaimed[party.previous] = Hand(id=party.previous, seats=party.seats, ends_at=ended_at)
    found = {}
    for party in sorted(parties, key=lambda party: (not party.is_private, party.since)):
        found[party.id] = verdict = _verdict(party, list(unclaimed.values()), now, spans)
        if verdict.watch is not None and verdict.reason != "players":
            hand = unclaimed[verdict.watch]
            seats = {**hand.seats, **(_together(party, hand) or {})}
            unclaimed[hand.id] = replace(hand, seats=seats, avoided=hand.avoided | party.avoided)
    return found


def _verdict(party: Party, hands: Sequence[Hand], now: datetime, spans: Timing) -> Verdict:
    is_hurried = party.patience == Patience.DEAL_NOW
    if party.kept_until is not None:
        return Verdict("partner" if party.is_private else "company", party.kept_until)
    if not party.free:
        return Verdict("players", now)
    last = party.last_call(spans)
    hand = min(
        (
            hand
            for hand in hands
            if (party.follows in hand.seats or not party.is_private) and _together(party, hand)
        ),
        key=lambda hand: _merit(party, hand, last),
        default=None,
    )
    prospect = (hand.id, hand.ends_at + READING) if hand else ()
    if len(party.seats) < party.needs:
        return Verdict("people", None, *prospect)
    if is_hurried:
        return Verdict("players", now)
    if party.patience == Patience.WAIT_ON and (hand or not party.is_private):
        return Verdict("hand" if hand else "players", None, *prospect)
    is_lost = party.watch is not None and all(each.id != party.watch for each in hands)
    soonest = now + SECOND_LOOK if is_lost and (party.is_private or now < last) else now
    # Where no other table is short, a company is not held up for the chance of a newcomer.
    if not (hands or party.is_new):
        return Verdict("players", soonest)
    if hand and (hand.ends_at + READING <= last + _leeway(party) or hand.id == party.watch):
        return Verdict("hand", last, *prospect)
    return Verdict("players", max(soonest, min(party.since + spans.fill, last)), *prospect)


def _leeway(party: Party) -> timedelta:
    if len(party.seats) > 1:
        return LEEWAY
    # A newcomer who waits in vain is put out of step with that table, and misses its next deal too.
    # Somebody who has just had a hand with bots alone has the most to gain.
    return timedelta() if party.is_new else 2 * LEEWAY


def _merit(party: Party, hand: Hand, last: datetime) -> tuple[bool, bool, datetime]:
    # A party is not sent from one hand to another for the sake of a few seconds.
    return hand.ends_at > last, hand.id != party.watch, hand.ends_at


def _together(party: Party, hand: Hand) -> dict[int, int] | None:
    """Seats for the party among the hand's people, whichever of the two would move."""
    if seats := placed(party, hand):
        return seats
    return dict(zip(party.seats, sorted(hand.free), strict=False)) if placed(hand, party) else None


def _rank(party: Party) -> tuple[int, bool, float]:
    return len(party.seats), not party.is_new, -party.since.timestamp()
