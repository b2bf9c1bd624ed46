"""A club's links. Each leads into the club, and perhaps on to one of its pages."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.clubs import entry, members, rights
from accounts.clubs.changes import changing, require
from accounts.models import Club, ClubArrival, ClubLink, User
from accounts.plumbing.providers import ask_each


def link_to(club: Club, path: str = "", title: str = "") -> ClubLink:
    """The one link that leads on to this page, made if there is none."""
    link = club.links.filter(path=path, title=title).first()
    return link or club.links.update_or_create(path=path, defaults={"title": title})[0]


def working() -> QuerySet[ClubLink]:
    return ClubLink.objects.filter(club__shut_at=None).select_related("club")


def revoke(link: ClubLink, organiser: User, now: datetime) -> None:
    with changing(link.club, now) as club:
        require(club, organiser)
        club.links.filter(pk=link.pk).delete()


def follow(link: ClubLink, user: User, now: datetime) -> list[str]:
    """Join the club, whatever its access, and do what the link is for. Returns the words for that."""
    with changing(link.club, now, about=user) as club:
        if not rights.role_of(club, user):
            entry.check_is_welcome(club, user, now)
            members.admit(club, user, now)
    return [text for text in ask_each("ON_CLUB_LINK", link, user, now) if text]


def take_arrival(user: User) -> str | None:
    """The token of the link by which the user signed up, once."""
    waiting = ClubArrival.objects.filter(user=user)
    token = waiting.values_list("token", flat=True).first()
    return token if token and waiting.delete()[0] else None
