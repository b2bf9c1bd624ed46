"""Asking for a hand: from the lobby, after the last one, or with a friend. Nothing else takes a stake."""

from dataclasses import replace
from datetime import datetime

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from rules_engine import PRESETS
from tables import kinds
from tables.models import Clock, Seat, Status, Table
from tables.models.seat import SEATS, Patience
from tables.play.changes import changing
from tables.play.gathering import Gathering
from tables.refusals import Refused
from tables.running import company, evenings, friends, pauses, places, policy, pools
from tables.running.places import Applicant, Terms
from tables.running.policy import Party
from tables.running.pools import Pool
from tables.seats import eligibility, seating
from tables.store import locks
from tables.store.live import LiveTable
from tables.timing import timing


def play(
    user: User,
    preset: str,
    tier_slug: str,
    now: datetime,
    *,
    stake: int | None = None,
    partner: User | None = None,
) -> Table:
    """Seat a player at a waiting table. `stake`, if given, is the one that they were shown and agreed to."""
    game = PRESETS[preset]
    if not game.runs:
        raise Refused(
            _("%(game)s (%(preset)s) has no running tables. Play a whole match of it.") % _named(preset)
        )
    if partner is not None and not game.teams:
        raise Refused(_("%(game)s (%(preset)s) is not played in teams.") % _named(preset))
    with seating.finding_a_seat(user, now, *filter(None, [partner])):
        applicant, last = _admit(user, preset, tier_slug, stake, now)
        if partner is not None:
            return friends.sit_with(applicant, partner, now)
        # Leaving and pressing Play at once leads back to the same people.
        ended_at = last and last.table.ended_at
        return _seat(applicant, last if ended_at and now < ended_at + timing().regroup else None, now)


def go_on(ended: Table, seat: Seat, user: User, now: datetime) -> str:
    """What follows a hand."""
    with seating.finding_a_seat(user, now):
        applicant, last = _admit(user, ended.preset, ended.tier, ended.stake, now)
        if last is not None and last.table.pk != ended.pk and applicant.carried.evening == seat.evening:
            # This request has had its hand already.
            return last.table.get_absolute_url()
        return _seat(applicant, last if last and last.table.pk == ended.pk else None, now).get_absolute_url()


def join_friend(user: User, friend: User, now: datetime) -> Table:
    """Wait for a seat at a friend's free table, for as long as their hand takes."""
    with seating.finding_a_seat(user, now):
        if seat := Seat.objects.filter(user=user, engaged=True, joined=friend.pk).first():
            return seat.table
        table = friends.table_to_join(user, friend, now)
        applicant, _last = _admit(user, table.preset, "", None, now)
        waiting = replace(applicant.carrying(joined=friend.pk, partner=None), patience=Patience.WAIT_ON)
        return places.take_new_table(waiting, now, Gathering())


def _named(preset: str) -> dict[str, str]:
    return {"game": _(PRESETS[preset].title), "preset": preset}


def _admit(
    user: User, preset: str, tier_slug: str, shown: int | None, now: datetime
) -> tuple[Applicant, LiveTable | None]:
    """Refuse whoever may not have this hand. Otherwise, what they bring to it, and their last."""
    seating.check_is_free(user, now)
    if reason := pauses.why_not_deal(now):
        raise Refused(reason)
    terms, least_people = Terms(Pool(preset, "", 0)), 1
    if tier := eligibility.chosen_tier(user, tier_slug, shown, kinds.RUNNING, now):
        if reason := eligibility.why_barred(user, now):
            raise Refused(reason)
        terms = Terms(
            Pool(preset, tier.slug, kinds.RUNNING.share_of(tier.stake)), tier.bot_level, tier.min_members
        )
        least_people = SEATS if eligibility.must_play_people(user, now) else 1
    last = evenings.last_hand(user.pk, terms.pool, now)
    return Applicant(user, terms, evenings.carried(user.pk, terms.pool, last), least_people), last


def _seat(applicant: Applicant, last: LiveTable | None, now: datetime) -> Table:
    alone = applicant.carrying(partner=None)
    if last is None:
        return _queue(alone, now)
    # With the company's tables locked no other may be, so it is the matchmaker that finds them people.
    return company.rejoin(applicant, last.table.pk, now) or places.take_new_table(alone, now, Gathering())


def _queue(applicant: Applicant, now: datetime) -> Table:
    """A seat with people who are waiting, or else a table of one's own."""
    pool, me = applicant.terms.pool, applicant.user.pk
    # Players who ask at once must meet at one table, and not each open their own.
    locks.lock(f"running:{pool.preset}:{pool.tier}")
    alone = Party(
        id="",
        seats={me: applicant.carried.number},
        needs=max(applicant.least_people, applicant.terms.least_people),
        is_new=True,
        since=now,
    )
    alone = pools.with_avoided(alone, pool)
    parties = [pools.party_at(live) for live in pools.waiting(now)[pool] if _is_open(live)]
    hosts = policy.hosts_for(alone, parties, timing(), is_guarded=bool(parties) and pools.is_guarded(pool))
    if pool.stake:
        # By a lot that stands until the player has been dealt in, so that no table can be aimed at.
        hands = applicant.carried.tally["hands"] if applicant.carried.tally else 0
        hosts.sort(key=lambda host: salted_hmac("tables.running", f"{me}|{hands}|{host.id}").digest())
    for host in hosts[:1]:
        with changing(host.id, now) as live:
            if _is_open(live) and (numbers := policy.placed(alone, pools.party_at(live))):
                return places.take(live, applicant, numbers[me])
    return places.take_new_table(applicant, now, Gathering())


def _is_open(live: LiveTable) -> bool:
    table = live.table
    return table.status == Status.WAITING and table.clock != Clock.DEAL and pools.is_attended(live)
