"""VIP, which always has an end date."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User


@transaction.atomic
def grant_vip(user_id: int, days: int, now: datetime) -> datetime:
    """Add days to what the member has left, and return the new end."""
    if days < 1:
        raise ValueError(f"VIP is granted for a day at least, not for {days}.")
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    if user.is_guest:
        raise ValueError("A guest cannot be VIP.")
    user.vip_until = max(user.vip_until or now, now) + timedelta(days=days)
    user.save(update_fields=["vip_until"])
    return user.vip_until
