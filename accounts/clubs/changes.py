"""The lock under which a club changes, and the messages that tell of it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import notices
from accounts.clubs import rights
from accounts.models import Club, Notice, User
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused
from accounts.social.friends import blocked_with


def locked(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


@contextmanager
def changing(club: Club, now: datetime, *, about: User | None = None) -> Iterator[Club]:
    """The club, read afresh. Whoever the change is `about` is held still first, and read afresh too.

    A ban, a block, a deletion and taking a seat all hold that player, so none slips past the checks in here.
    """
    with transaction.atomic():
        if about is not None:
            ask_each("HOLD_PLAYER", about, now)
            about.refresh_from_db()
        club = locked(club.pk)
        if club.shut_at is not None:
            raise Refused(_("This club has been closed down."))
        yield club


def require(club: Club, user: User, roles: Collection[str] = rights.RUNNERS) -> None:
    if rights.role_of(club, user) not in roles:
        raise PermissionDenied


def tell(
    club: Club,
    readers: Iterable[int],
    template: str,
    key: str,
    now: datetime,
    *,
    author: User | None = None,
    url: str | None = None,
    **params: str,
) -> None:
    """Leave a message. One that has an `author` names them, and passes over them and those kept from them."""
    passed = set()
    if author is not None:
        params["name"], passed = author.username, {author.pk, *blocked_with(author.pk)}
    url = club.get_absolute_url() if url is None else url
    params["club"] = club.name
    drafts = (
        notices.Draft(reader, template, params, url, key=key_of(club, key))
        for reader in readers
        if reader not in passed
    )
    notices.send_many(drafts, now)


def key_of(club: Club, key: str) -> str:
    return f"club:{club.pk}:{key}"


def messages_of(club: Club) -> QuerySet[Notice]:
    return Notice.objects.filter(key__startswith=key_of(club, ""))


def ids_of(club: Club, roles: Collection[str] = tuple(rights.Role)) -> list[int]:
    return list(rights.members_of(club, roles).values_list("pk", flat=True))
