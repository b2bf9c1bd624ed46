"""What the accounts app asks of chat and treats about one user."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import User
from tables.models.talk import ChatMessage, Hush, Treat
from tables.talk import evidence


def erase(user: User, now: datetime) -> None:
    """What a report holds stays, under the account's anonymous name: deleting it destroys no evidence."""
    evidence.unheld(now).filter(author=user).delete()
    Hush.objects.filter(by=user).delete()
    Treat.objects.filter(Q(giver=user) | Q(recipient=user)).delete()


def export(user: User) -> list[dict[str, Any]]:
    return [
        {"table": message.table_id, "sent_at": message.sent_at.isoformat(), "text": evidence.text_of(message)}
        for message in ChatMessage.objects.filter(author=user).order_by("pk")
    ]


def export_treats(user: User) -> list[dict[str, Any]]:
    theirs = Treat.objects.filter(Q(giver=user) | Q(recipient=user)).order_by("pk")
    return [
        {"table": each.table_id, "sent_at": each.sent_at.isoformat(), "treat": each.kind}
        | {"given": each.giver_id == user.pk}
        for each in theirs
    ]
