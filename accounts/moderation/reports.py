"""Filing a report, and knowing which evidence reports still hold."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Report, User
from accounts.models.moderation import Reason
from accounts.moderation.forgetting import forgotten
from accounts.moderation.texts import tidy
from accounts.plumbing.providers import ask_each
from accounts.plumbing.rates import Rate
from accounts.plumbing.refusals import Refused

__all__ = ["Heard", "Reason", "Refused", "file_report", "holding_evidence", "lately_heard"]

REPORTS = Rate("reports", times=10, seconds=3600)


@dataclass(frozen=True, slots=True)
class Heard:
    """The last thing that somebody said to a player, who may no longer be at their table to report it."""

    author: User
    text: str
    subject: str


def lately_heard(user: User, now: datetime) -> list[Heard]:
    return [heard for answer in ask_each("LATELY_HEARD", user, now) for heard in answer]


def file_report(
    reporter: User,
    accused: User | None,
    reason: str,
    text: str,
    *,
    subject: str,
    now: datetime,
    bot_name: str = "",
    quoted: str = "",
) -> Report:
    """Put a report in the queue, or raise `Refused`. Repeating one that is still open adds nothing.

    A bot is reported with no `accused`, by its `bot_name`. Such a report is limited, queued and answered
    like any other, so that reporting tells nobody which seats are bots.
    """
    if reason not in Reason.values:
        raise Refused(_("Choose a reason for the report."))
    if accused is not None and accused.pk == reporter.pk:
        raise Refused(_("You cannot report yourself."))
    text = tidy(text)
    if not REPORTS.allows(reporter.pk):
        raise Refused(_("You have sent many reports. Try again in an hour."))
    with transaction.atomic():
        # Makes a double click one report.
        User.objects.select_for_update(no_key=True).get(pk=reporter.pk)
        report, _is_new = Report.objects.get_or_create(
            reporter=reporter,
            accused=accused,
            bot_name="" if accused else bot_name,
            reason=reason,
            text=text,
            subject=subject,
            status=Report.Status.OPEN,
            defaults={"filed_at": now, "quoted": quoted},
        )
    return report


def holding_evidence(now: datetime) -> QuerySet[Report]:
    """The reports, open or upheld, whose `subject` must outlive its usual time."""
    gone = forgotten(User.objects.filter(pk=OuterRef("accused")), now)
    return Report.objects.filter(~Exists(gone)).exclude(status=Report.Status.DISMISSED)
