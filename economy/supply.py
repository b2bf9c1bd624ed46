"""How many chips were made, burned and held, day by day."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q, Sum

from economy.models import Account, Entry
from economy.snapshot import snapshot

_HOUSE = Q(account__kind=Account.Kind.HOUSE)
_MADE = -Sum("amount", filter=_HOUSE & Q(amount__lt=0), default=0)
_BURNED = Sum("amount", filter=_HOUSE & Q(amount__gt=0), default=0)


@dataclass(frozen=True, slots=True)
class Day:
    """Chips are made on leaving the house, and burned on returning. Holdings are at the day's end."""

    day: date
    made: int
    burned: int
    fees: int
    in_wallets: int
    in_escrow: int

    @property
    def held(self) -> int:
        return self.in_wallets + self.in_escrow


def made_and_burned(day: date) -> tuple[int, int]:
    sums = Entry.objects.filter(transfer__day=day).aggregate(made=_MADE, burned=_BURNED)
    return sums["made"], sums["burned"]


def by_day(last: date, days: int) -> list[Day]:
    """Newest first. Holdings are worked back from today's balances, so older entries are never read."""
    first = last - timedelta(days=days - 1)
    flows: defaultdict[date, Counter[str]] = defaultdict(Counter)
    sums = {
        "made": _MADE,
        "burned": _BURNED,
        "fees": Sum("fee"),
        "wallets": Sum("amount", filter=Q(account__kind=Account.Kind.WALLET), default=0),
        "escrows": Sum("amount", filter=Q(account__kind=Account.Kind.ESCROW), default=0),
    }
    with snapshot():
        balances = dict(Account.objects.values_list("kind").annotate(total=Sum("balance", default=0)))
        for row in Entry.objects.filter(transfer__day__gte=first).values("transfer__day").annotate(**sums):
            flows[row["transfer__day"]].update({name: row[name] for name in sums})
    later = [flow for day, flow in flows.items() if day > last]
    wallets = balances.get(Account.Kind.WALLET, 0) - sum(flow["wallets"] for flow in later)
    escrows = balances.get(Account.Kind.ESCROW, 0) - sum(flow["escrows"] for flow in later)
    report = []
    for day in (last - timedelta(days=back) for back in range(days)):
        flow = flows[day]
        report.append(Day(day, flow["made"], flow["burned"], flow["fees"], wallets, escrows))
        wallets -= flow["wallets"]
        escrows -= flow["escrows"]
    return report
