"""The two ways to play with a friend: as partners, or by joining their free table."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.plumbing import refusals
from accounts.social import invitations
from accounts.social.friends import blocked_with, friends_of
from tables import kinds
from tables.fairplay.matching import kept_apart_from
from tables.models import Control, Seat, Status, Table
from tables.models.seat import SEATS
from tables.play.changes import changing
from tables.play.gathering import Gathering, Kept
from tables.refusals import Refused
from tables.running import places
from tables.running.places import Applicant
from tables.running.pools import Pool
from tables.timing import timing


def offer(friend: User, user: User) -> Table | None:
    """The table at which the friend waits, alone, for the user to be their partner."""
    waiting = Table.objects.filter(status=Status.WAITING, seats__user=friend, seats__partner=user.pk)
    return next((table for table in waiting if table.round == 0 and table.seats.count() == 1), None)


def sit_with(applicant: Applicant, friend: User, now: datetime) -> Table:
    """Sit opposite a friend who is waiting for it. Otherwise open a table, and invite them to it."""
    user, pool = applicant.user, applicant.terms.pool
    _check_are_friends(user, friend)
    if pool.stake and friend.pk in kept_apart_from(user.pk):
        raise Refused(_("You cannot join that table."))
    applicant = applicant.carrying(partner=friend.pk, joined=None)
    if (table := offer(friend, user)) and Pool.of(table) == pool:
        with changing(table.pk, now) as live:
            if live.table.status == Status.WAITING and len(live.seats) == 1:
                return places.take(live, applicant, _opposite(live.seats[0].number))
    kept = Kept(
        _opposite(applicant.carried.number), friend.pk, friend.shown_name, friend.face, is_awaited=True
    )
    gathering = Gathering(kept=(kept,), kept_until=now + timing().partner, reason="partner")
    table = places.take_new_table(applicant, now, gathering)
    try:
        invitations.invite(user, friend, reverse("play_with", args=[user.pk]), now)
    except refusals.Refused as refusal:
        raise Refused(str(refusal)) from None
    return table


def table_to_join(user: User, friend: User, now: datetime) -> Table:
    """The friend's running table, if the user may wait for a seat at it."""
    _check_are_friends(user, friend)
    seats = Seat.objects.filter(user=friend, table__kind=kinds.RUNNING.name).exclude(control=Control.LEFT)
    seat = seats.select_related("table").defer("table__state").order_by("pk").last()
    if seat is None or (seat.table.ended_at or now) < now - timing().regroup or seat.leaving:
        raise Refused(_("%(name)s is not at a running table now.") % {"name": friend.shown_name})
    if seat.table.stake:
        raise Refused(_("Nobody chooses their opponents at a table with a stake."))
    people = set(
        seat.table.seats.filter(control=Control.PLAYER, leaving=False).values_list("user", flat=True)
    )
    if people & blocked_with(user.pk):
        raise Refused(_("You cannot join that table."))
    if len(people - {user.pk}) == SEATS:
        raise Refused(_("That table is full."))
    return seat.table


def _check_are_friends(user: User, friend: User) -> None:
    if not friends_of(user).filter(pk=friend.pk).exists():
        raise Refused(_("You can do that only with a friend."))


def _opposite(number: int) -> int:
    return (number + SEATS // 2) % SEATS
