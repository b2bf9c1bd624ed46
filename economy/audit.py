"""Recomputing the books from their entries, trusting no stored total."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Exists, F, OuterRef, Q, Sum, Window
from django.db.models.functions import Coalesce

from economy import escrow, guards
from economy.models import Account, Entry, Transfer
from economy.snapshot import snapshot

MOST_OF_A_KIND = 100
"""How many problems of each kind are named."""


@dataclass(frozen=True, slots=True)
class Audit:
    transfers: int
    problems: list[str]

    @property
    def ok(self) -> bool:
        return not self.problems


def audit() -> Audit:
    problems: list[str] = []
    with snapshot():
        for check in (_transfers, _strays, _balances, _running_balances, _escrows, _guards):
            found = check()
            problems += islice(found, MOST_OF_A_KIND)
            if more := sum(1 for _problem in found):
                problems.append(f"{more} more like the last")
        return Audit(Transfer.objects.count(), problems)


def _transfers() -> Iterator[str]:
    sums = Entry.objects.values_list("transfer_id").annotate(total=Sum("amount")).exclude(total=0)
    for key, total in sums.iterator():
        yield f"Transfer {key} adds up to {total}, not to zero"
    empty = Transfer.objects.filter(~Exists(Entry.objects.filter(transfer=OuterRef("pk"))))
    for transfer in empty.iterator():
        yield f"Transfer {transfer.key} has no entries"


def _strays() -> Iterator[str]:
    transfer = Transfer.objects.filter(pk=OuterRef("transfer_id"))
    account = Account.objects.filter(pk=OuterRef("account_id"))
    for entry in Entry.objects.filter(~Exists(transfer) | ~Exists(account)).iterator():
        yield f"Entry {entry.pk} of {entry.transfer_id} has lost its transfer or its account"


def _balances() -> Iterator[str]:
    accounts = Account.objects.exclude(kind=Account.Kind.HOUSE)
    totals = accounts.annotate(total=Coalesce(Sum("entries__amount"), 0))
    for account in totals.filter(~Q(total=F("balance")) | Q(total__lt=0)).iterator():
        yield f"{account.name} shows {account.balance} chips, and its entries add up to {account.total}"


def _running_balances() -> Iterator[str]:
    entries = Entry.objects.exclude(account__kind=Account.Kind.HOUSE).annotate(
        total=Window(Sum("amount"), partition_by="account_id", order_by="id"), shown=Coalesce("balance", -1)
    )
    wrong = entries.filter(~Q(total=F("shown")) | Q(total__lt=0))
    for name, pk, shown, total in wrong.values_list("account__name", "pk", "shown", "total").iterator():
        yield f"{name} shows {shown} chips after entry {pk}, and its entries until then add up to {total}"


def _escrows() -> Iterator[str]:
    claimed: Counter[str] = Counter()
    staked: Counter[tuple[str, int | None]] = Counter()
    for claim in escrow.claims():
        claimed[claim.escrow_name] += claim.amount
        staked[claim.escrow_name, claim.user_id] += claim.amount
    escrows = Account.objects.filter(kind=Account.Kind.ESCROW).exclude(balance=0)
    held = dict(escrows.values_list("name", "balance"))
    for name in sorted(held.keys() | claimed.keys()):
        if held.get(name, 0) != claimed[name]:
            yield f"Escrow {name} holds {held.get(name, 0)} chips, and {claimed[name]} are claimed"
    # The right sum could still be claimed for somebody who never put it in.
    stakes = Entry.objects.filter(
        transfer__entries__account__in=escrows, transfer__kind__in=[Transfer.Kind.STAKE, Transfer.Kind.REFUND]
    )
    sums = stakes.values_list("transfer__entries__account__name", "account__user_id").annotate(Sum("amount"))
    paid = {(name, user_id): -total for name, user_id, total in sums}
    for (name, user_id), amount in staked.items():
        if user_id is not None and name in held and amount > (put_in := paid.get((name, user_id), 0)):
            yield f"Escrow {name} is claimed for {amount} chips by user {user_id}, who put in {put_in}"


def _guards() -> Iterator[str]:
    for trigger in guards.missing():
        yield f"The database has lost the trigger {trigger.name}; `istaka migrate` puts it back"
