"""A wallet's entries as its owner reads them. Every query walks the index of that one wallet."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet, Subquery

from economy import treats
from economy.catalogue import ITEMS
from economy.chart import Chart, Point, line_chart
from economy.models import Account, Entry, Transfer

PAGE_SIZE = 25
CHARTED_ENTRIES = 100


@dataclass(frozen=True, slots=True)
class Line:
    at: datetime
    what: str
    detail: str
    link: str
    amount: int
    fee: int
    balance: int


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    older: int | None
    """The `before` of the next page, if there is one."""


def entries(user_id: int) -> QuerySet[Entry]:
    """Newest first."""
    wallet = Subquery(Account.objects.filter(user_id=user_id).values("pk"))
    # PostgreSQL cannot know how common the wallet is, and must not walk the whole ledger by id to find out.
    own = Entry.objects.filter(account_id__gte=wallet, account_id__lte=wallet)
    return own.select_related("transfer").order_by("-account_id", "-pk")


def line(entry: Entry) -> Line:
    transfer = entry.transfer
    what, detail = transfer.get_kind_display(), _detail(transfer)
    return Line(transfer.at, what, detail, transfer.link, entry.amount, entry.fee, entry.balance or 0)


def _detail(transfer: Transfer) -> str:
    if transfer.kind == Transfer.Kind.TREAT:
        return str(treats.Kind(transfer.note).label)
    item = ITEMS.get(transfer.note) if transfer.kind == Transfer.Kind.PURCHASE else None
    return str(item.name) if item else transfer.note


def page(user_id: int, before: int | None = None) -> Page:
    earlier = entries(user_id) if before is None else entries(user_id).filter(pk__lt=before)
    found = list(earlier[: PAGE_SIZE + 1])
    older = found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None
    return Page([line(entry) for entry in found[:PAGE_SIZE]], older)


def balance_chart(user_id: int) -> Chart | None:
    latest = list(entries(user_id).values_list("transfer__at", "balance")[:CHARTED_ENTRIES])[::-1]
    points = [Point(at, balance or 0) for at, balance in latest]
    if len(latest) == 1:
        points.insert(0, Point(points[0].at, 0))
    return line_chart(points)
