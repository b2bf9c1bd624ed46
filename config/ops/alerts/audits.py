"""The daily audit of the ledger, and what follows any audit."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from config.models import Milestone
from config.ops.alerts import staff
from economy.audit import Audit, audit

EVERY = timedelta(days=1)
# A little less, so that each day's failure is told.
PAUSE = timedelta(hours=20)
PROBLEMS_SHOWN = 5

_FAILED = gettext_noop("The audit of the ledger has failed. Run istaka audit to see why.")


def audit_if_due(now: datetime) -> None:
    """An audit whose worker died is taken up again after an hour."""
    last = Milestone.last("audit")
    is_due = last is None or last.at <= now - EVERY
    if is_due and Milestone.claim("audit-begun", now, unless_since=now - timedelta(hours=1)):
        record(audit(), now)


@transaction.atomic
def record(result: Audit, now: datetime) -> None:
    Milestone.note("audit", now, problems=result.problems[:PROBLEMS_SHOWN])
    if not result.ok and Milestone.claim("told-of-audit", now, unless_since=now - PAUSE):
        for user in staff.holding("config.run_site", now):
            staff.tell(user, "audit", _FAILED, {}, reverse("admin:index"), now)


def problems() -> list[str]:
    """The first that the last audit found."""
    last = Milestone.last("audit")
    return list(last.facts["problems"]) if last else []
