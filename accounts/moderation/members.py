"""What becomes of reports and sanctions when a member joins, downloads their data or is deleted."""

from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.breaks import email_digest
from accounts.models import Appeal, Report, Sanction, User
from accounts.moderation import sanctioning


def erase(user: User, now: datetime) -> None:
    """Drop the member's own words. A sanction in force waits for their address to come back."""
    Report.objects.filter(reporter=user).update(reporter=None, text="")
    Appeal.objects.filter(sanction__user=user, status=Appeal.Status.OPEN).delete()
    Appeal.objects.filter(sanction__user=user).update(text="")
    # The address has gone from `user`, but not yet from its row.
    if email := User.objects.values_list("email", flat=True).get(pk=user.pk):
        Sanction.objects.in_force(now).filter(user=user).update(email_digest=email_digest(email))


def resume_sanctions(user: User, now: datetime) -> None:
    """Deleting the account and signing up again with the same address sheds no sanction."""
    waiting = Sanction.objects.in_force(now).filter(email_digest=email_digest(user.email))
    if waiting.update(user=user, email_digest=""):
        sanctioning.enforce(user.pk, now)
        user.refresh_from_db(fields=["is_banned", "suspended_until"])


def forget_addresses(now: datetime) -> None:
    over = Sanction.objects.filter(email_digest__gt="").exclude(pk__in=Sanction.objects.in_force(now))
    over.update(email_digest="")


def export(user: User) -> dict[str, Any]:
    """Neither a moderator nor anybody who reported the member is named."""
    filed = Report.objects.filter(reporter=user).order_by("pk")
    appeal = {f"appeal_{name}": F(f"appeal__{name}") for name in ("text", "status", "answer")}
    given = Sanction.objects.filter(user=user).order_by("pk")
    return {
        "reports": list(filed.values("filed_at", "reason", "text", "status", "settled_at")),
        "sanctions": list(given.values("kind", "reason", "given_at", "ends_at", "lifted_at", **appeal)),
    }
