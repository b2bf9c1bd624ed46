"""A break from play, which nobody can cut short."""

from datetime import datetime, timedelta

from django.db import models, transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.providers import ask_each


class Length(models.IntegerChoices):
    """In days."""

    DAY = 1, _("A day")
    WEEK = 7, _("A week")
    MONTH = 30, _("A month")


@transaction.atomic
def take_break(user: User, length: Length, now: datetime) -> None:
    """Leave every table and stay away. A break that already ends later stands."""
    # First, because a table is always locked before its players.
    ask_each("ON_WITHDRAWAL", user, now)
    _hold_until(user, now + timedelta(days=length))


def email_digest(email: str) -> str:
    return salted_hmac("accounts.breaks", email.lower(), algorithm="sha256").hexdigest()


def resume_break(user: User, now: datetime) -> None:
    """Deleting the account and signing up again with the same address does not end a break."""
    earlier = User.objects.filter(break_email=email_digest(user.email), break_until__gt=now)
    if end := earlier.aggregate(end=models.Max("break_until"))["end"]:
        _hold_until(user, end)


def forget_ended_breaks(now: datetime) -> None:
    User.objects.filter(break_email__gt="", break_until__lte=now).update(break_email="", break_until=None)


def _hold_until(user: User, end: datetime) -> None:
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk).break_until
    user.break_until = max(stored or end, end)
    user.save(update_fields=["break_until"])
