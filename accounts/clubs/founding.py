"""Founding a club, changing it, and closing it down."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.clubs import limits, members, texts
from accounts.clubs.changes import changing, ids_of, require, tell
from accounts.clubs.rights import Role
from accounts.models import Club, User
from accounts.names import name_key
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused


def found(owner: User, name: str, now: datetime, **details: Any) -> Club:
    """`details` are the club's other fields, as `ClubForm` has checked them."""
    texts.check_may_write(owner, now)
    members.check_may_own(owner)
    if not limits.FOUNDINGS.allows(owner.pk):
        raise Refused(_("You have founded many clubs today. Try again tomorrow."))
    with transaction.atomic():
        ask_each("HOLD_PLAYER", owner, now)
        members.check_may_own(owner)
        club = Club.objects.create(name=name, name_key=name_key(name), founded_at=now, **details)
        members.admit(club, owner, now, Role.OWNER)
    return club


def edit(club: Club, owner: User, now: datetime, **details: Any) -> None:
    with changing(club, now) as club:
        require(club, owner, [Role.OWNER])
        if any(
            details.get(name, getattr(club, name)) != getattr(club, name) for name in ("name", "description")
        ):
            texts.check_may_write(owner, now)
        was_open = club.is_open
        store(club, **details)
        if was_open and not club.is_open:
            ask_each("ON_CLUB_HIDDEN", club, now)
        elif club.is_open and not was_open:
            told = gettext_noop("%(club)s is now open: anybody can see its members and its matches.")
            tell(club, set(ids_of(club)) - {owner.pk}, told, f"opened:{now.date()}", now)


def store(club: Club, **details: Any) -> None:
    for name, value in details.items():
        setattr(club, name, value)
    club.name_key = name_key(club.name)
    club.save()


def wind_up(club: Club, owner: User, now: datetime) -> None:
    with changing(club, now) as club:
        require(club, owner, [Role.OWNER])
        told = gettext_noop("The owner has closed %(club)s down.")
        tell(club, set(ids_of(club)) - {owner.pk}, told, "shut", now)
        shut(club, now)


def shut(club: Club, now: datetime) -> None:
    """For a locked club. Its members stay, so that they alone can still look back at what they played."""
    store(club, shut_at=now, description="")
    for rows in (club.links, club.outsiders, club.announcements):
        rows.all().delete()
    ask_each("ON_CLUB_SHUT", club, now)
    ask_each("ON_CLUB_HIDDEN", club, now)
