"""What a member's download and deletion reach."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from accounts.models import Call, Hours, PushAddress, User, Wish


def export(user: User) -> dict[str, Any]:
    """A browser's address and keys are secrets, so only its service is named."""
    hours = Hours.objects.filter(user=user)
    return {
        "choices": list(Wish.objects.filter(user=user).values("kind", "by_push", "by_mail")),
        "hours": hours.values("zone", "has_quiet", "quiet_from", "quiet_until", "language").first(),
        "browsers": [
            {"service": urlsplit(each.endpoint).hostname, "added_at": each.added_at}
            for each in PushAddress.objects.filter(user=user)
        ],
        "recent": list(Call.objects.filter(user=user).values("kind", "made_at")),
    }


def erase(user: User, now: datetime) -> None:
    for model in (Call, PushAddress, Wish, Hours):
        model._default_manager.filter(user=user).delete()
