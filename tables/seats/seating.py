"""Sitting down: who may take a seat, and taking it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.gate import Barred, check_may_play
from accounts.models import User
from accounts.plumbing.providers import ask_each
from accounts.social.friends import blocked_with
from rules_engine import Rules
from tables import kinds
from tables.fairplay.matching import kept_apart_from
from tables.models import Seat, Status, Table
from tables.play.changes import changing
from tables.refusals import Refused
from tables.seats import eligibility, lot, occupants, starting
from tables.store import locks, rows
from tables.store.live import LiveTable
from tables.store.selectors import live_seats

MOST_COMPUTER_GAMES = 10


class AlreadySeated(Refused):
    """The player is at another live table."""

    def __init__(self, table: Table) -> None:
        super().__init__(_("You are already at a table. Finish or leave it first."))
        self.table = table


@contextmanager
def finding_a_seat(user: User, now: datetime, *partners: User) -> Iterator[None]:
    """The transaction in which a player gets a seat. Every way to a seat passes through it.

    A break, a sanction, a block and a deletion all take the player's lock first. So each is either seen by
    the checks made in here, or waits and then finds the seat. Partners are locked and read afresh too.
    """
    with transaction.atomic():
        locks.lock_players(each.pk for each in (user, *partners))
        for each in (user, *partners):
            _read_afresh(each)
        try:
            check_may_play(user, now)
        except Barred as refusal:
            raise Refused(str(refusal)) from None
        yield


def _read_afresh(user: User) -> None:
    if not (found := rows.where(User, "id = %s", user.pk)):
        raise Refused(_("This account is closed."))
    for name, value in vars(found[0]).items():
        setattr(user, name, value)


def check_is_free(user: User, now: datetime) -> None:
    """Refuse a player who is at a live table, or whom something else keeps from one."""
    for seat in rows.where(Seat, "user_id = %s AND engaged", user.pk):
        raise AlreadySeated(seat.table)
    for reason in ask_each("SITTING_CHECKS", user, now):
        if reason:
            raise Refused(reason)


def sit_at_public_table(user: User, table_id: str, now: datetime) -> Table:
    with finding_a_seat(user, now), changing(table_id, now) as live:
        if not live.table.policy.is_matched:
            raise Table.DoesNotExist
        sit(live, user)
        return live.table


def sit(live: LiveTable, user: User, wished: int = 0) -> None:
    """Seat a player: in a room, in the wished seat if it is free. Sitting twice is sitting once."""
    table = live.table
    seat = live.seat_of(user.pk)
    if seat is not None and not seat.has_left:
        return
    check_is_free(user, live.now)
    if table.status != Status.WAITING:
        raise Refused(_("That match has begun.") if table.is_live else _("That table has closed."))
    if not live.free_numbers:
        raise Refused(_("That table is full."))
    if is_unwelcome(live, user.pk):
        raise Refused(_("You cannot join that table."))
    eligibility.check_may_stake(user, table, live.now)
    if table.policy.is_matched:
        if str(user.pk) not in table.drawn:
            starting.give_newcomer_time(live)
        wished = lot.draw(live, user.pk)
    occupants.seat_person(live, wished if wished in live.free_numbers else live.free_numbers[0], user)
    starting.review(live)


def is_unwelcome(live: LiveTable, user_id: int) -> bool:
    """Whether the user was removed, or is kept from somebody seated or from the room's absent host."""
    table = live.table
    avoided = blocked_with(user_id) | (kept_apart_from(user_id) if table.stake else set())
    company = {table.host_id, *(seat.user_id for seat in live.people)}
    return user_id in table.removed or bool(avoided & company)


def play_computer(user: User, rules: Rules, level: str, now: datetime) -> Table:
    with finding_a_seat(user, now):
        unfinished = live_seats(user).filter(table__kind=kinds.COMPUTER.name).select_related("table")
        for table in (seat.table for seat in unfinished):
            # Never dealt, so this is the second click of a double click.
            if (table.status, table.rules, table.bot_level) == (Status.WAITING, rules.to_dict(), level):
                return table
        if len(unfinished) >= MOST_COMPUTER_GAMES:
            message = _(
                "You have %(count)d unfinished games against the computer. Finish or leave one first."
            )
            raise Refused(message % {"count": MOST_COMPUTER_GAMES})
        table = open_table(kinds.COMPUTER, rules, now, bot_level=level)
        with changing(table.pk, now) as live:
            occupants.seat_person(live, 0, user)
            for number in live.free_numbers:
                occupants.seat_bot(live, number)
        return live.table


def open_table(policy: kinds.Policy, rules: Rules, now: datetime, **terms: object) -> Table:
    return rows.insert(
        Table(kind=policy.name, preset=rules.preset, rules=rules.to_dict(), created_at=now, **terms)
    )
