"""The one way in which chips move.

Locks are taken in one order everywhere: the table or event, then accounts by id, then users by id.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.plumbing.compiled import compiled
from economy.models import Account, Entry, Transfer


class Declined(Exception):
    """Nothing was done, and the text tells the member why."""


class NotEnoughChips(Declined):
    def __init__(self, needed: int, balance: int) -> None:
        amounts = {"needed": needed, "balance": balance}
        super().__init__(
            _("That takes %(needed)s chips, and you have %(balance)s.")
            % {name: number_format(amount, force_grouping=True) for name, amount in amounts.items()}
        )


class LedgerError(Exception):
    """The caller asked for something that would spoil the books."""


class KeyReused(LedgerError):
    def __init__(self, key: str) -> None:
        super().__init__(f"{key} is the key of a different transfer")


@dataclass(frozen=True, slots=True)
class Holder:
    """Names an account, which is opened when it is first used."""

    name: str
    kind: Account.Kind
    user_id: int | None = None
    link: str = ""


@dataclass(frozen=True, slots=True)
class Leg:
    holder: Holder
    amount: int
    fee: int = 0


@dataclass(frozen=True, slots=True)
class Grant:
    """Chips from the house to one member, as a transfer of their own."""

    user_id: int
    amount: int
    key: str
    link: str = ""


BONUSES = Holder("house:bonuses", Account.Kind.HOUSE)
BOTS = Holder("house:bots", Account.Kind.HOUSE)
FEES = Holder("house:fees", Account.Kind.HOUSE)
SHOP = Holder("house:shop", Account.Kind.HOUSE)
CORRECTIONS = Holder("house:corrections", Account.Kind.HOUSE)
UNCLAIMED = Holder("house:unclaimed", Account.Kind.HOUSE)
LEAGUES = Holder("house:leagues", Account.Kind.HOUSE)
HOUSE = (BONUSES, BOTS, FEES, SHOP, CORRECTIONS, UNCLAIMED, LEAGUES)


def wallet(user_id: int) -> Holder:
    return Holder(f"wallet:{user_id}", Account.Kind.WALLET, user_id)


def move(amount: int, source: Holder, target: Holder) -> list[Leg]:
    return [Leg(source, -amount), Leg(target, amount)]


def site_day(now: datetime) -> date:
    """The date in the site's time zone, whatever zone the reader has chosen."""
    return timezone.localdate(now, timezone.get_default_timezone())


def open_accounts(holders: Iterable[Holder], using: str | None = None) -> None:
    """Make sure that the accounts exist. Two callers opening the same ones queue in the same order."""
    accounts = [
        Account(
            name=holder.name,
            kind=holder.kind,
            user_id=holder.user_id,
            link=holder.link,
            balance=None if holder.kind is Account.Kind.HOUSE else 0,
        )
        for holder in sorted(holders, key=lambda holder: holder.name)
    ]
    Account.objects.using(using).bulk_create(accounts, ignore_conflicts=True)


def lock(holders: Iterable[Holder]) -> dict[str, Account]:
    """The accounts by name, all but the house's locked until the transaction ends.

    A transaction that will make several transfers locks all their wallets with one call first.
    """
    wanted = {holder.name: holder for holder in holders}
    found = _named(frozenset(wanted))
    if missing := wanted.keys() - {each.name for each in found}:
        open_accounts(wanted[name] for name in missing)
        found = _named(frozenset(wanted))
    accounts = {each.name: each for each in found + _locked(frozenset(wanted))}
    for name, holder in wanted.items():
        if accounts[name].kind != holder.kind:
            raise LedgerError(f"{name} is no {holder.kind} account")
    return accounts


@compiled
def _named(names: frozenset[str]) -> QuerySet[Account]:
    return Account.objects.filter(name__in=names)


@compiled
def _locked(names: frozenset[str]) -> QuerySet[Account]:
    accounts = Account.objects.filter(name__in=names).exclude(kind=Account.Kind.HOUSE)
    return accounts.select_for_update(no_key=True).order_by("pk")


@compiled
def _moved(key: str) -> QuerySet[Entry, tuple[str, str, int]]:
    return Entry.objects.filter(transfer_id=key).values_list("transfer__kind", "account__name", "amount")


def is_recorded(key: str) -> bool:
    return Transfer.objects.filter(key=key).exists()


@transaction.atomic
def transfer(
    kind: Transfer.Kind,
    legs: Sequence[Leg],
    *,
    key: str,
    now: datetime,
    link: str = "",
    note: str = "",
    author_id: int | None = None,
) -> bool:
    """Move chips once. Return false if this key has moved them already, or if there are none to move."""
    amounts, fees = _totals(legs)
    for name, text in (("key", key), ("link", link), ("note", note)):
        _check_fits(name, text)
    accounts = lock(leg.holder for leg in legs if leg.holder.name in amounts)
    if earlier := _moved(key):
        if set(earlier) != {(kind, name, amount) for name, amount in amounts.items()}:
            raise KeyReused(key)
        return False
    if not amounts:
        return False
    entries = [_entry(key, accounts[name], amount, fees[name]) for name, amount in amounts.items()]
    try:
        with transaction.atomic():
            Entry.objects.bulk_create(entries)
            Transfer.objects.create(
                key=key, kind=kind, at=now, day=site_day(now), link=link, note=note, author_id=author_id
            )
    except IntegrityError:
        # A repeat would have queued on the same accounts, so a key that has just appeared is another's.
        if is_recorded(key):
            raise KeyReused(key) from None
        raise
    return True


@transaction.atomic
def grant_each(kind: Transfer.Kind, house: Holder, grants: Sequence[Grant], now: datetime) -> None:
    """Make many grants in a fixed number of queries, each once. No member may have two in one call."""
    if house.kind is not Account.Kind.HOUSE or any(grant.amount < 0 for grant in grants):
        raise LedgerError("A grant goes from the house to a member")
    if len({grant.user_id for grant in grants}) < len(grants):
        raise LedgerError("One member has two grants")
    accounts = lock([house, *(wallet(grant.user_id) for grant in grants)])
    recorded = set(
        Transfer.objects.filter(key__in=[grant.key for grant in grants]).values_list("key", flat=True)
    )
    entries, transfers, day = [], [], site_day(now)
    for grant in grants:
        legs = move(grant.amount, house, wallet(grant.user_id))
        if grant.key in recorded:
            # It moves nothing, and refuses a key that was another transfer's.
            transfer(kind, legs, key=grant.key, now=now)
        elif amounts := _totals(legs)[0]:
            _check_fits("key", grant.key)
            _check_fits("link", grant.link)
            entries += [_entry(grant.key, accounts[name], amount, 0) for name, amount in amounts.items()]
            transfers.append(Transfer(key=grant.key, kind=kind, at=now, day=day, link=grant.link))
    Entry.objects.bulk_create(entries)
    Transfer.objects.bulk_create(transfers)


def _totals(legs: Sequence[Leg]) -> tuple[dict[str, int], Counter[str]]:
    amounts: Counter[str] = Counter()
    fees: Counter[str] = Counter()
    for leg in legs:
        if type(leg.amount) is not int:
            raise LedgerError(f"Chips are whole numbers, not {leg.amount!r}")
        amounts[leg.holder.name] += leg.amount
        fees[leg.holder.name] += leg.fee
    if amounts.total():
        raise LedgerError(f"The legs add up to {amounts.total()}, not to zero")
    return {name: amount for name, amount in amounts.items() if amount}, fees


def _check_fits(field: str, text: str) -> None:
    # SQLite would store what PostgreSQL refuses.
    limit = getattr(Transfer._meta.get_field(field), "max_length", 0)
    if len(text) > limit:
        raise LedgerError(f"A transfer's {field} has at most {limit} characters")


def _entry(key: str, account: Account, amount: int, fee: int) -> Entry:
    if account.balance is None:
        return Entry(transfer_id=key, account=account, amount=amount)
    if account.balance + amount >= 0:
        return Entry(
            transfer_id=key, account=account, amount=amount, fee=fee, balance=account.balance + amount
        )
    if account.kind == Account.Kind.WALLET:
        raise NotEnoughChips(-amount, account.balance)
    raise LedgerError(f"{account.name} holds {account.balance} chips, not {-amount}")
