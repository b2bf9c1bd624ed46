"""Changing what other players see of somebody: their face and, of a guest, their names."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from accounts.plumbing.providers import ask_each


@transaction.atomic
def change_looks(user: User, looks: dict[str, object], now: datetime) -> None:
    """Store these fields, and bring the user's seats into line with them."""
    for name, value in looks.items():
        setattr(user, name, value)
    # First, because tables are always locked before users.
    ask_each("ON_NAME_CHANGE", user, now)
    # That has waited for any joining, rename, ban or deletion that was under way, and must not undo it.
    standing = {name: getattr(user, name) for name in ("username", "is_guest", "is_banned", "is_deleted")}
    if not User.objects.filter(pk=user.pk, **standing).update(**looks):
        transaction.set_rollback(True)
