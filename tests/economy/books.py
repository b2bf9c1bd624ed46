"""Members with chips, for any test."""

from datetime import UTC, datetime
from uuid import uuid4

from django.db.models import Sum

from economy import ledger
from economy.models import Entry, Transfer
from tests.accounts.people import member

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)


def fund(user, chips, now=NOW):
    legs = ledger.move(chips, ledger.BONUSES, ledger.wallet(user.pk))
    ledger.transfer(Transfer.Kind.WELCOME, legs, key=uuid4().hex, now=now)
    return user


def member_with(chips, name=None, **fields):
    return fund(member(name, **fields), chips)


def total(holder):
    return Entry.objects.filter(account__name=holder.name).aggregate(sum=Sum("amount", default=0))["sum"]
