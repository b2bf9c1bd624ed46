"""A table's chips: each stake into escrow, and out again as a refund or a prize."""

from collections.abc import Iterator
from datetime import datetime

from accounts.models import User
from economy import escrow, terms
from economy.escrow import Claim, Escrow, NotEnoughChips, Winner
from tables.live import LiveTable
from tables.models import Seat, Table
from tables.models.seat import SEATS
from tables.models.table import LIVE
from tables.refusals import Refused


def fee_percent(user: User | None, now: datetime) -> int:
    current = terms.current()
    return current.vip_fee_percent if user is not None and user.is_vip(now) else current.fee_percent


def take(live: LiveTable, seat: Seat) -> None:
    """Put a seat's stake in escrow: from the player's wallet or, for a bot, from the house."""
    table = live.table
    if table.stake:
        try:
            escrow.hold(_escrow(table), seat.user_id, table.stake, key=f"stake:{seat.ticket}", now=live.now)
        except NotEnoughChips as error:
            raise Refused(str(error)) from None


def give_back(live: LiveTable, seat: Seat) -> None:
    _refund(live, [seat], f"refund:{seat.ticket}")


def give_all_back(live: LiveTable) -> None:
    _refund(live, live.seats, f"void:{live.table.pk}")


def pay_winners(live: LiveTable, winners: list[Seat]) -> None:
    table = live.table
    if not table.stake:
        return
    shares = [Winner(seat.user_id if _has_earned(seat) else None, seat.fee_percent) for seat in winners]
    prizes = escrow.pay_out(_escrow(table), SEATS * table.stake, shares, key=f"pot:{table.pk}", now=live.now)
    for seat, share, prize in zip(winners, shares, prizes, strict=True):
        if share.user_id is not None:
            seat.prize, seat.fee = prize.chips, prize.fee


def claims(user_id: int | None) -> Iterator[Claim]:
    """The stakes that live tables hold: all of them, or those that are still one member's own."""
    seats = Seat.objects.filter(table__status__in=LIVE, table__stake__gt=0)
    if user_id is not None:
        seats = seats.filter(user_id=user_id, engaged=True)
    for table_id, stake, owner, engaged in seats.values_list(
        "table_id", "table__stake", "user_id", "engaged"
    ):
        # A player who walked out has forfeited the stake, though it stays in the pot.
        yield Claim(_escrow_name(table_id), owner if engaged else None, stake)


def _has_earned(seat: Seat) -> bool:
    """A seat that a bot played pays only a player who is back, and made half of its turns."""
    if not seat.is_self_played:
        return False
    return not seat.was_replaced or 2 * seat.own_turns >= seat.turns


def _refund(live: LiveTable, seats: list[Seat], key: str) -> None:
    table = live.table
    if table.stake and seats:
        escrow.refund(_escrow(table), [(seat.user_id, table.stake) for seat in seats], key=key, now=live.now)


def _escrow(table: Table) -> Escrow:
    return Escrow(_escrow_name(table.pk), table.get_absolute_url())


def _escrow_name(table_id: str) -> str:
    return f"table:{table_id}"
