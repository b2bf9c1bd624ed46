"""What the accounts app asks of fair play about one user."""

from datetime import datetime

from django.db.models import Q

from accounts.models import User
from tables.models.fairplay import ConductNote, Flag


def erase(user: User, now: datetime) -> None:
    ConductNote.objects.filter(user=user).delete()
    Flag.objects.filter(Q(giver=user) | Q(taker=user)).delete()
