"""Rooms, private or open. A room is the run of tables that share one code, of which at most one is live."""

import secrets
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs import rights
from accounts.models import User
from accounts.plumbing import refusals
from accounts.social import friends, invitations
from rules_engine import Rules
from tables import kinds
from tables.models import Seat, Status, Table
from tables.play.changes import changing
from tables.refusals import Refused
from tables.running import onward
from tables.seats import occupants, presence, seating, starting
from tables.store.live import Caller, LiveTable
from tables.timing import timing

# No I, L, O, 0 or 1, which are mistaken for each other when read aloud or typed.
CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 6


def create(host: User, rules: Rules, now: datetime, *, listed: bool = False, **terms: object) -> Table:
    if host.is_guest:
        raise Refused(_("Sign up to create a room."))
    with seating.finding_a_seat(host, now):
        return open_room(_kind(listed), host, rules, now, **terms)


def open_room(policy: kinds.Policy, host: User, rules: Rules, now: datetime, **terms: object) -> Table:
    """For a host who is `finding_a_seat`."""
    table = seating.open_table(policy, rules, now, code=_unused_code(), host=host, **terms)
    with changing(table.pk, now) as live:
        seating.sit(live, host, 0)
    return live.table


def find(code: str, now: datetime) -> Table | None:
    """The latest table of the room with this code. Case, spaces and dashes do not matter."""
    plain = "".join(letter for letter in code.upper() if letter.isalnum())
    table = _latest(plain) if len(plain) == CODE_LENGTH else None
    if table is None or table.status == Status.CLOSED:
        return None
    return table if table.ended_at is None or now < table.ended_at + timing().empty_room else None


def join(user: User, code: str, now: datetime, *, wished: int = 0, only_if_listed: bool = False) -> Table:
    """Sit in a room. If its match is over, this opens the next one, with the same rules and bots."""
    with seating.finding_a_seat(user, now):
        table = find(code, now)
        if table is None:
            raise Refused(_("That room has closed."))
        if table.club is not None and not rights.belongs(table.club, user):
            raise Refused(_("Only the club's members can sit here."))
        if not table.is_live:
            table = _next_table(table, now)
        with changing(table.pk, now) as live:
            if only_if_listed and not live.table.policy.is_listed:
                raise Refused(_("That room is no longer open to everybody."))
            if user.pk == table.host_id:
                _make_way_for_host(live, user)
            seating.sit(live, user, wished)
        return live.table


def set_listed(caller: Caller, listed: bool, now: datetime) -> None:
    """Open a waiting room to everybody, or make it private again. A stand-in may do neither."""
    with changing(caller.table_id, now) as live:
        if _seat_in_waiting_room(live, caller).user_id != live.table.host_id:
            raise Refused(_("Only the host can do that."))
        if live.table.club_id is not None:
            raise Refused(_("Only the club's members can sit here."))
        live.table.kind = _kind(listed).name
        for user in User.objects.filter(seats__table=live.table):
            occupants.dress(live.seat_held_by(user.pk), user, now)


def keeps_out(table: Table, user_id: int | None) -> bool:
    """Whether the user may not even watch: the club is closed, or a removal or a block keeps them out."""
    if rights.hides(table.club_id, user_id):
        return True
    if user_id is None or table.host_id is None:
        return False
    return user_id in table.removed or table.host_id in friends.blocked_with(user_id)


def change_seat(caller: Caller, number: int, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        seat = _seat_in_waiting_room(live, caller)
        if number != seat.number:
            _check_is_empty(live, number)
            seat.number = number


def add_bot(caller: Caller, number: int, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        _check_is_host(live, caller)
        _check_is_empty(live, number)
        occupants.seat_bot(live, number)


def remove(caller: Caller, number: int, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        _check_is_host(live, caller)
        seat = live.seat_at(number)
        if seat is None or seat.user_id == caller.user_id:
            raise Refused(_("There is nobody to remove from that seat."))
        if seat.user_id is not None:
            if seat.user_id == live.table.host_id:
                raise Refused(_("The host's seat is kept. A bot will play it until they return."))
            live.table.removed = [*live.table.removed, seat.user_id]
        presence.stand_up(live, seat)


def invitable(table: Table, user: User) -> QuerySet[User]:
    """The user's friends who have no seat here and, for whoever runs the room, those who were removed."""
    removed = table.removed if _runs_room(table, user) else []
    either = Q(pk__in=friends.friends_of(user).values("pk")) | Q(pk__in=removed, is_active=True)
    people = User.objects.all() if table.club is None else rights.members_of(table.club)
    return people.filter(either).exclude(seats__table=table).order_by("name_key")


def invite(table_id: str, sender: User, invited: User, now: datetime) -> bool:
    """Ask somebody to the room, undoing their removal. False if they are no friend, and so were not told."""
    with changing(table_id, now) as live:
        table = live.table
        was_removed = invited.pk in table.removed
        if was_removed and not _runs_room(table, sender):
            message = _("%(name)s was removed from this room. Only the host can invite them back.")
            raise Refused(message % {"name": invited.shown_name})
        table.removed = [each for each in table.removed if each != invited.pk]
        if invited.pk != table.host_id and seating.is_unwelcome(live, invited.pk):
            raise Refused(_("%(name)s cannot be invited at the moment.") % {"name": invited.shown_name})
        if was_removed and not friends.friends_of(sender).filter(pk=invited.pk).exists():
            return False
        try:
            invitations.invite(sender, invited, reverse("room", args=[table.code]), now)
        except refusals.Refused as refusal:
            raise Refused(str(refusal)) from None
        return True


def start(caller: Caller, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        _check_is_host(live, caller)
        if live.free_numbers:
            raise Refused(_("Okey needs four. Wait for more players, or add bots."))
        starting.wait_for_salts(live)


def _kind(listed: bool) -> kinds.Policy:
    return kinds.OPEN_ROOM if listed else kinds.PRIVATE


def _latest(code: str) -> Table | None:
    """The live one, if any, whatever the clocks of those who opened them said."""
    return (
        Table.objects.filter(code=code).order_by(F("ended_at").desc(nulls_first=True), "-created_at").first()
    )


def _next_table(ended: Table, now: datetime) -> Table:
    # The finished table is the lock under which players who ask at once agree on one successor.
    with changing(ended.pk, now) as last:
        latest = _latest(ended.code)
        if latest is not None and latest.pk != ended.pk:
            return latest
        rules, host = Rules.from_dict(ended.rules), last.seat_of(ended.host_id)
        table = seating.open_table(
            ended.policy,
            rules,
            now,
            code=ended.code,
            host_id=ended.host_id,
            host_awaited_until=now + timing().hold if host is not None and host.is_self_played else None,
            removed=ended.removed,
            club_id=ended.club_id,
            turn_seconds=ended.turn_seconds,
        )
        with changing(table.pk, now) as live:
            for seat in last.seats:
                if seat.is_bot:
                    occupants.seat_bot(live, seat.number)
        onward.send_spectators(last.table, table)
        return table


def _make_way_for_host(live: LiveTable, host: User) -> None:
    """A host is never shut out of a waiting room. If it is full, a bot gives way, or else the last to sit."""
    if live.table.status != Status.WAITING or live.seat_of(host.pk) is not None:
        return
    blocked = friends.blocked_with(host.pk)
    for seat in live.people:
        if seat.user_id in blocked:
            presence.stand_up(live, seat)
    if not live.free_numbers:
        presence.stand_up(live, max(live.seats, key=lambda seat: (seat.is_bot, seat.pk)))


def _runs_room(table: Table, user: User) -> bool:
    return user.pk in (table.host_id, table.stand_in)


def _unused_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_ALPHABET) for _letter in range(CODE_LENGTH))
        if _latest(code) is None:
            return code


def _seat_in_waiting_room(live: LiveTable, caller: Caller) -> Seat:
    seat = live.seat_for(caller)
    if not live.table.is_waiting_room:
        raise Refused(_("That can only be done in a private room, before the deal."))
    return seat


def _check_is_host(live: LiveTable, caller: Caller) -> None:
    if _seat_in_waiting_room(live, caller) is not live.host:
        raise Refused(_("Only the host can do that."))


def _check_is_empty(live: LiveTable, number: int) -> None:
    if number not in live.free_numbers:
        raise Refused(_("That seat is taken."))
