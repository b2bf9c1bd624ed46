"""Chips held for a table or an event: taken, given back or paid out.

The caller holds the lock on its own row, and each call joins its transaction. A call repeated under the
same key changes nothing. A `user_id` of None is the house, standing in for a bot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.module_loading import import_string

from economy import ledger
from economy.ledger import Holder, LedgerError, Leg, NotEnoughChips
from economy.models import Account, Transfer

__all__ = [
    "Claim",
    "Escrow",
    "NotEnoughChips",
    "Prize",
    "Winner",
    "claims",
    "hold",
    "pay_out",
    "prize",
    "refund",
]


@dataclass(frozen=True, slots=True)
class Escrow:
    name: str
    link: str

    @property
    def holder(self) -> Holder:
        return Holder(self.name, Account.Kind.ESCROW, link=self.link)


@dataclass(frozen=True, slots=True)
class Claim:
    """Chips that a higher app says are in an escrow, and whose they are."""

    escrow_name: str
    user_id: int | None
    amount: int


@dataclass(frozen=True, slots=True)
class Winner:
    user_id: int | None
    fee_percent: int


@dataclass(frozen=True, slots=True)
class Prize:
    """What a winner keeps, and the fee that was taken from their share first."""

    chips: int
    fee: int


def claims(user_id: int | None = None) -> Iterator[Claim]:
    """One member's claims, or everybody's."""
    for provider in settings.ESCROW_CLAIMS:
        yield from import_string(provider)(user_id)


def hold(escrow: Escrow, user_id: int | None, amount: int, *, key: str, now: datetime) -> None:
    """Put a stake in escrow, or raise `NotEnoughChips`."""
    legs = ledger.move(_counted(amount), _purse(user_id), escrow.holder)
    ledger.transfer(Transfer.Kind.STAKE, legs, key=key, now=now, link=escrow.link)


def refund(escrow: Escrow, stakes: Sequence[tuple[int | None, int]], *, key: str, now: datetime) -> None:
    """Give stakes back whole."""
    legs = [
        leg
        for user_id, amount in stakes
        for leg in ledger.move(_counted(amount), escrow.holder, _purse(user_id))
    ]
    ledger.transfer(Transfer.Kind.REFUND, legs, key=key, now=now, link=escrow.link)


def prize(pot: int, winners: int, fee_percent: int) -> Prize:
    """What each of so many winners gets. The share and the fee are both rounded down."""
    if not 0 <= fee_percent <= 100:
        raise LedgerError(f"A fee cannot be {fee_percent}%")
    share = _counted(pot) // winners
    fee = share * fee_percent // 100
    return Prize(share - fee, fee)


def pay_out(escrow: Escrow, pot: int, winners: Sequence[Winner], *, key: str, now: datetime) -> list[Prize]:
    """Split the pot, and return each winner's prize in order. What nobody wins goes to the house."""
    prizes = [
        prize(pot, len(winners), 0 if winner.user_id is None else winner.fee_percent) for winner in winners
    ]
    legs = [
        Leg(escrow.holder, -_counted(pot)),
        *(Leg(_purse(each.user_id), won.chips, won.fee) for each, won in zip(winners, prizes, strict=True)),
        Leg(ledger.FEES, sum(won.fee for won in prizes)),
        Leg(ledger.UNCLAIMED, pot - sum(won.chips + won.fee for won in prizes)),
    ]
    ledger.transfer(Transfer.Kind.PAYOUT, legs, key=key, now=now, link=escrow.link)
    return prizes


def _purse(user_id: int | None) -> Holder:
    return ledger.BOTS if user_id is None else ledger.wallet(user_id)


def _counted(amount: int) -> int:
    if amount < 0:
        raise LedgerError(f"An amount cannot be {amount}")
    return amount
