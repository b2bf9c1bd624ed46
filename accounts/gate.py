"""The one check that stands before every seat."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User


class Barred(Exception):
    """This person may not play. The text tells them why."""


def check_may_play(user: User, now: datetime) -> None:
    """Raise `Barred` unless the user may take, or go on holding, a seat."""
    if not user.is_active:
        raise Barred(_("This account is closed."))
