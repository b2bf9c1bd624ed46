"""Whether a long-lived socket still speaks for its user."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from accounts.gate import Barred, check_may_play
from accounts.models import User
from accounts.plumbing.compiled import compiled
from accounts.plumbing.sockets import user_group

__all__ = ["Credentials", "holders", "lapsed", "owner_of", "user_group"]


@dataclass(frozen=True, slots=True)
class Credentials:
    """What was true when a socket opened."""

    user_id: int
    session_key: str
    password_hash: str


def owner_of(session: SessionBase) -> User | None:
    """Who has signed in with it, by the same checks as a page makes."""
    if SESSION_KEY not in session or session.get(BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
        return None
    for user in _active(int(session[SESSION_KEY])):
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
            return user
    return None


@compiled
def _active(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


def holders(held: Collection[Credentials], now: datetime) -> dict[Credentials, User]:
    """The user of each, unless their session has ended, their password has changed or they are gone."""
    live = Session.objects.filter(pk__in={each.session_key for each in held}, expire_date__gt=now)
    sessions = set(live.values_list("pk", flat=True))
    users = User.objects.filter(is_active=True).in_bulk({each.user_id for each in held})
    return {
        each: user
        for each in held
        if each.session_key in sessions
        and (user := users.get(each.user_id))
        and user.password == each.password_hash
    }


def lapsed(held: Collection[Credentials], now: datetime) -> set[Credentials]:
    """Those that have no holder, or one who may no longer play."""
    return set(held) - {each for each, user in holders(held, now).items() if _may_play(user, now)}


def _may_play(user: User, now: datetime) -> bool:
    try:
        check_may_play(user, now)
    except Barred:
        return False
    return True
