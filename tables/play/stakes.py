"""A table's chips: each stake into escrow, and out again as a refund or a prize."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal

from accounts.models import User
from economy import escrow, ledger, terms
from economy.escrow import Claim, Escrow, NotEnoughChips, Winner
from tables.careers.awards import walked_out
from tables.models import Seat, Table
from tables.models.seat import SEATS
from tables.models.table import LIVE
from tables.refusals import Refused
from tables.store.live import LiveTable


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


def lock_wallets(live: LiveTable, user_ids: Iterable[int]) -> None:
    """Before a change that moves the stakes of several players, one after another."""
    if live.table.stake:
        ledger.lock(map(ledger.wallet, user_ids))


def give_back(live: LiveTable, seat: Seat) -> None:
    _refund(live, [seat], f"refund:{seat.ticket}")


def give_all_back(live: LiveTable) -> None:
    _refund(live, live.seats, f"void:{live.table.pk}")


def pay_winners(live: LiveTable, winners: list[Seat]) -> None:
    table = live.table
    if not table.stake:
        return
    shares = [Winner(None if why_unpaid(seat) else seat.user_id, seat.fee_percent) for seat in winners]
    prizes = escrow.pay_out(_escrow(table), SEATS * table.stake, shares, key=f"pot:{table.pk}", now=live.now)
    for seat, share, prize in zip(winners, shares, prizes, strict=True):
        if share.user_id is not None:
            seat.prize, seat.fee = prize.chips, prize.fee


def undo_tie(live: LiveTable) -> None:
    """With no winner, each stake goes back whole, but for a walk-out's, which leaves the game."""
    table = live.table
    staying = [seat for seat in live.seats if not walked_out(seat)]
    _refund(live, staying, f"tie:{table.pk}")
    for seat in staying:
        seat.prize = 0 if seat.is_bot else table.stake
    if forfeited := (SEATS - len(staying)) * table.stake:
        escrow.pay_out(_escrow(table), forfeited, [], key=f"pot:{table.pk}", now=live.now)


def why_unpaid(seat: Seat) -> Literal["walked_out", "absent"] | None:
    """Why a share that this seat wins does not reach a player."""
    if walked_out(seat):
        return "walked_out"
    return None if seat.is_self_played else "absent"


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


def _refund(live: LiveTable, seats: list[Seat], key: str) -> None:
    table = live.table
    if table.stake and seats:
        escrow.refund(_escrow(table), [(seat.user_id, table.stake) for seat in seats], key=key, now=live.now)


def _escrow(table: Table) -> Escrow:
    return Escrow(_escrow_name(table.pk), table.get_absolute_url())


def _escrow_name(table_id: str) -> str:
    return f"table:{table_id}"
