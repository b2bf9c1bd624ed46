"""Who is at a table, and who of them may hear whom. It is read afresh each time, and takes no lock."""

from dataclasses import dataclass, field
from functools import partial
from itertools import product

from django.db import transaction
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.clubs import rights
from accounts.models import Block, User
from accounts.plumbing.sockets import user_group
from tables import kinds
from tables.models import Seat
from tables.models.seat import SEATS
from tables.models.table import LIVE
from tables.play import broadcast
from tables.play.frames import Frame
from tables.play.gathering import next_number
from tables.refusals import Displaced, Refused, Unseated
from tables.store import rows, sql
from tables.store.live import Caller

# With it, the other of a company's two tables, while the later one waits for its deal.
_TABLE = """
    SELECT t.kind, t.status, t.club_id, o.id, o.round < t.round FROM tables_table t LEFT JOIN tables_table o
    ON o.company = NULLIF(t.company, '') AND (
        (t.status = 'waiting' AND o.status = 'finished' AND o.round = t.round - 1)
        OR (t.status = 'finished' AND o.status = 'waiting' AND o.round = t.round + 1))
    WHERE t.id = %s LIMIT 1"""
_HUSHES = """
    SELECT h.by_id, COALESCE(s.evening, s.id), h.is_block
    FROM tables_hush h JOIN tables_seat s ON s.id = h.seat_id
    WHERE h.seat_id IN (
        SELECT id FROM tables_seat WHERE table_id = %s UNION ALL
        SELECT e.id FROM tables_seat t JOIN tables_seat e ON e.evening = t.evening WHERE t.table_id = %s)"""


@dataclass
class Company:
    seats: list[Seat]
    mine: Seat
    me: User
    policy: kinds.Policy
    # Between two hands of a running table: the company's seats at the other one, numbered as they are here.
    elsewhere: list[Seat] = field(default_factory=list)
    # What a seat's number here must gain to be its number there.
    turn: int = 0
    # Those from whom a closed club hides this table, now that its match is over.
    outsiders: set[int] = field(default_factory=set)

    @property
    def table_id(self) -> str:
        return self.mine.table_id

    @property
    def people(self) -> dict[int, Seat]:
        """By user id, those who have not left. For one with two seats, the newest that they are at."""
        seats = sorted(
            self.seats + self.elsewhere, key=lambda seat: (seat == self.mine, seat.connected, seat.pk)
        )
        present = (seat for seat in seats if not seat.has_left and seat.user_id not in self.outsiders)
        return {seat.user_id: seat for seat in present if seat.user_id is not None}

    @cached_property
    def blocks(self) -> set[tuple[int, int]]:
        """(blocker, blocked), for the blocks that concern the caller."""
        mine = rows.where(Block, "blocker_id = %s OR blocked_id = %s", self.me.pk, self.me.pk)
        return {(block.blocker_id, block.blocked_id) for block in mine}

    @cached_property
    def hushes(self) -> set[tuple[int, int, bool]]:
        """(user, seat's evening or else its id, is_block)."""
        tables = {seat.table_id for seat in self.seats + self.elsewhere}
        return {(by, on, bool(is_block)) for pk in tables for by, on, is_block in sql.run(_HUSHES, pk, pk)}

    def is_cut_off(self, user_id: int | None) -> bool:
        """Whether a block, made by either, stands between the caller and this user."""
        return (self.me.pk, user_id) in self.blocks or (user_id, self.me.pk) in self.blocks

    def has_muted(self, user_id: int, seat: Seat) -> bool:
        return (user_id, seat.evening or seat.pk, False) in self.hushes

    def has_blocked(self, seat: Seat) -> bool:
        return (self.me.pk, seat.user_id) in self.blocks or (
            self.me.pk,
            seat.evening or seat.pk,
            True,
        ) in self.hushes

    def seat_of(self, user_id: int | None) -> Seat | None:
        seats = self.seats + self.elsewhere
        return next((seat for seat in seats if user_id is not None and seat.user_id == user_id), None)

    def other(self, number: int) -> Seat:
        seat = next((seat for seat in self.seats + self.elsewhere if seat.number == number), None)
        if seat is None or seat == self.mine:
            raise Refused(_("No other player sits there."))
        return seat


def company_of(caller: Caller) -> Company:
    seats = _seats_at(caller.table_id)
    mine = next((seat for seat in seats if seat.user_id == caller.user_id), None)
    if mine is None or mine.user is None or mine.has_left:
        raise Unseated
    if mine.connection != caller.connection:
        raise Displaced
    [(kind, status, club_id, other_id, is_earlier)] = sql.run(_TABLE, caller.table_id)
    if not kinds.POLICIES[kind].has_company:
        raise Refused(_("A game against the computer has no chat or voice."))
    company = Company(seats, mine, mine.user, kinds.POLICIES[kind])
    if club_id is not None and status not in LIVE:
        strangers = company.people.keys() - rights.roles_among(club_id, list(company.people))
        company.outsiders = {user_id for user_id in strangers if rights.hides(club_id, user_id)}
        if caller.user_id in company.outsiders:
            raise Unseated
    if other_id is not None:
        _reach_across(company, _seats_at(other_id), is_earlier=bool(is_earlier))
    return company


def _seats_at(table_id: str) -> list[Seat]:
    seats = rows.where(Seat, "table_id = %s ORDER BY number", table_id)
    users = rows.where(User, "id IN (SELECT user_id FROM tables_seat WHERE table_id = %s)", table_id)
    for seat, user in product(seats, users):
        if seat.user_id == user.pk:
            seat.user = user
    return seats


def _reach_across(company: Company, there: list[Seat], *, is_earlier: bool) -> None:
    """The people of the last hand hear each other at either table, until somebody else has their place."""
    ended, following = (there, company.seats) if is_earlier else (company.seats, there)
    taken, gone_on = {seat.number for seat in following}, {seat.user_id for seat in following}
    linked = {
        seat.user_id
        for seat in ended
        if seat.user_id and (seat.user_id in gone_on or next_number(seat.number) not in taken)
    }
    if company.me.pk in linked:
        company.turn = 1 if is_earlier else -1
        company.elsewhere = [seat for seat in there if seat.user_id in linked]
        for seat in company.elsewhere:
            seat.number = (seat.number - company.turn) % SEATS


def deliver(seat: Seat, frame: Frame | None) -> None:
    """Send a frame to the socket that holds a seat or, with None, have it look at its voice roster again.

    It goes by the user's group: a process's is for changes to tables alone.
    """
    if seat.user_id is not None:
        text = frame and broadcast.encode(frame)
        message = {"type": "talk.delivery", "connection": seat.connection, "frame": text}
        transaction.on_commit(partial(broadcast.publish, user_group(seat.user_id), message))
