"""New reports and contact messages. The first is told at once, and those that follow are gathered."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.models import Report
from config.models import Enquiry, Milestone
from config.ops.alerts import staff

PAUSE = timedelta(hours=1)

_REPORTS = gettext_noop("New reports are waiting: %(number)s.")
_ENQUIRIES = gettext_noop("New contact messages are waiting: %(number)s.")


def tell_of_new(now: datetime) -> None:
    _tell("reports", Report.objects.all(), "accounts.settle_report", _REPORTS, ("reporter", "accused"), now)
    _tell("enquiries", Enquiry.objects.all(), "config.answer_enquiry", _ENQUIRIES, (), now)


def _tell(
    topic: str, rows: QuerySet[Any], permission: str, template: str, parties: tuple[str, ...], now: datetime
) -> None:
    """Nobody hears of a row in which they are one of the `parties`."""
    name, meta = f"told-of-{topic}", rows.model._meta
    told = Milestone.last(name)
    new = rows.filter(status="open", pk__gt=told.facts["last"] if told else 0)
    if (last := new.aggregate(last=Max("pk"))["last"]) is None:
        return
    path = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist") + "?status__exact=open"
    with transaction.atomic():
        if not Milestone.claim(name, now, unless_since=now - PAUSE):
            return
        Milestone.note(name, now, last=last)
        for user in staff.holding(permission, now):
            theirs = new.filter(pk__lte=last)
            for party in parties:
                theirs = theirs.exclude(**{party: user})
            if number := theirs.count():
                staff.tell(user, topic, template, {"number": number}, path, now)
