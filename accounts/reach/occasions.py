"""What there is to call a member about. The higher apps say, through the finders in `CALL_FINDERS`.

A finder reads what is so at the moment. The same one is asked again before every attempt to send, so a call
that is no longer true is not found, and names are as they are by then.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import formats, timezone, translation
from django.utils.module_loading import import_string

from accounts.models import Call, Hours, User, Wish

# Members' ids, for a filter's `__in`.
Readers = QuerySet[Wish, Any]


@dataclass(frozen=True, slots=True)
class Occasion:
    """`title` and `text` are marked with `gettext_noop`. A member is called once on a `topic`."""

    user_id: int
    topic: str
    title: str
    text: str
    path: str
    # When it will have stopped being true, as far as can be told.
    until: datetime
    params: Mapping[str, object] = field(default_factory=dict)

    def words(self) -> tuple[str, str]:
        """In the active language and time zone."""
        params = {name: _shown(value) for name, value in self.params.items()}
        return translation.gettext(self.title) % params, translation.gettext(self.text) % params


def wishes(kind: str, now: datetime) -> QuerySet[Wish]:
    """Of the members who may be called at all."""
    free = Wish.objects.filter(kind=kind, user__is_active=True, user__is_banned=False)
    return free.exclude(user__break_until__gt=now).exclude(user__suspended_until__gt=now)


def find(kind: str, among: QuerySet[Wish], now: datetime) -> Iterable[Occasion]:
    finder: Callable[[Readers, datetime], Iterable[Occasion]] = import_string(settings.CALL_FINDERS[kind])
    return finder(among.values("user"), now)


def still_true(call: Call, now: datetime, **way: bool) -> Occasion | None:
    """The call's occasion, if it stands and its member wants to hear of it now, in that way."""
    if any(hours.is_quiet(now) for hours in Hours.objects.filter(user=call.user_id)):
        return None
    wished = wishes(call.kind, now).filter(user=call.user_id, **way)
    return next((each for each in find(call.kind, wished, now) if each.topic == call.topic), None)


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    with translation.override(user.language or user.hours.language), timezone.override(user.hours.zone):
        yield


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return formats.date_format(timezone.localtime(value), "DATETIME_FORMAT")
    # A mail's subject is one line.
    return " ".join(str(value).split())
