"""The chat that goes with a report, and that a report keeps from being deleted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet, TextField
from django.db.models.functions import Cast, Substr

from accounts.models import User
from accounts.moderation.reports import Heard, holding_evidence
from tables.models import Table
from tables.models.talk import ChatMessage
from tables.talk.chat import name_of_author
from tables.talk.phrases import PHRASES

# How a report's subject begins.
TABLE = "table:"
CHAT = "chat:"

BEFORE = 40
AFTER = 20
LATELY = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Line:
    """`text` is as it was typed, with no word hidden."""

    id: int
    sent_at: datetime
    author_id: int | None
    name: str
    text: str
    is_reported: bool


def table_of(subject: str) -> str | None:
    if subject.startswith(TABLE):
        return subject.removeprefix(TABLE)
    return ChatMessage.objects.filter(pk=_message_in(subject)).values_list("table", flat=True).first()


def chat_around(subject: str, reported_at: datetime) -> list[Line]:
    """What was said before and after the reported message or, for a table, the report. Oldest first."""
    messages = ChatMessage.objects.select_related("author")
    if reported := _message_in(subject):
        said = messages.filter(_around(ChatMessage.objects.filter(pk=reported).values("table")))
        before, after = said.filter(pk__lte=reported), said.filter(pk__gt=reported)
    elif subject.startswith(TABLE):
        said = messages.filter(_around([subject.removeprefix(TABLE)]))
        before, after = said.filter(sent_at__lte=reported_at), said.filter(sent_at__gt=reported_at)
    else:
        return []
    around = [*reversed(before.order_by("-pk")[:BEFORE]), *after.order_by("pk")[:AFTER]]
    return [
        Line(each.pk, each.sent_at, each.author_id, name_of_author(each), text_of(each), each.pk == reported)
        for each in around
    ]


def lately_heard(user: User, now: datetime) -> list[Heard]:
    """Each author's last line that reached this user, newest first."""
    said = ChatMessage.objects.filter(
        sent_at__gt=now - LATELY, author__is_active=True, author__is_banned=False
    )
    # SQLite cannot look into a JSON list, so its text narrows the search.
    likely = said.alias(readers=Cast("audience", TextField())).filter(readers__contains=str(user.pk))
    last: dict[User, Heard] = {}
    for message in likely.exclude(author=user).select_related("author").order_by("-pk"):
        if message.author and user.pk in message.audience:
            shown = message.shown or text_of(message)
            last.setdefault(message.author, Heard(message.author, shown, f"{CHAT}{message.pk}"))
    return list(last.values())


def text_of(message: ChatMessage) -> str:
    phrase = PHRASES.get(message.phrase)
    return (phrase.emoji or phrase.text) if phrase else message.text


def unheld(now: datetime) -> QuerySet[ChatMessage]:
    """Every message but those of a table about which a report is open or was upheld."""
    reports = holding_evidence(now)
    tables = reports.filter(subject__startswith=TABLE).values(table=Substr("subject", len(TABLE) + 1))
    ids = reports.filter(subject__regex=rf"^{CHAT}[0-9]{{1,18}}$").values(
        message=Cast(Substr("subject", len(CHAT) + 1), BigIntegerField())
    )
    reported = ChatMessage.objects.filter(pk__in=ids).values("table")
    return ChatMessage.objects.exclude(_around(tables)).exclude(_around(reported))


def _around(table_ids: Iterable[Any]) -> Q:
    """The messages of these tables and, for a running table, of its other hands."""
    companies = Table.objects.filter(pk__in=table_ids).exclude(company="").values("company")
    return Q(table__in=table_ids) | Q(table__in=Table.objects.filter(company__in=companies).values("pk"))


def _message_in(subject: str) -> int:
    """The id of the message that a subject names, or 0."""
    number = subject.removeprefix(CHAT)
    return int(number) if subject.startswith(CHAT) and number.isdecimal() else 0
