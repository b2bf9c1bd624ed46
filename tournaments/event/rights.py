"""Who may see an event, who may run it, and who may rule on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.clubs import rights as clubs
from accounts.models import User
from tables.refusals import Refused
from tables.talk.chat import word_filter
from tournaments.event.changes import changing
from tournaments.models import Tournament


def is_organiser(user: User) -> bool:
    return not user.is_banned and user.has_perm("tournaments.add_tournament")


def named_organisers(tournament: Tournament) -> QuerySet[User]:
    """The event's own or, for a club's event, the club's. Each must also have the right."""
    if (club := tournament.club) is None:
        return tournament.organisers.filter(is_banned=False)
    return User.objects.none() if club.shut_at else clubs.members_of(club, clubs.RUNNERS).order_by("name_key")


def has_the_right(tournament: Tournament, user: User) -> bool:
    """Only a club's free event needs no admin's leave, since a prize could pass chips between players."""
    return (tournament.club_id is not None and not tournament.is_for_chips) or is_organiser(user)


def organisers_of(tournament: Tournament) -> list[User]:
    return [user for user in named_organisers(tournament) if has_the_right(tournament, user)]


def runs(tournament: Tournament, user: User) -> bool:
    return named_organisers(tournament).filter(pk=user.pk).exists() and has_the_right(tournament, user)


def may_see(tournament: Tournament, user: clubs.Visitor) -> bool:
    return clubs.sees(tournament.club, user)


def which_may_see(tournament: Tournament, users: Sequence[User | None]) -> list[bool]:
    """`may_see` for all the readers of a live part, in one query."""
    if (club := tournament.club) is None or club.is_open:
        return [True] * len(users)
    inside = clubs.roles_among(club.pk, [user.pk for user in users if user])
    return [user is not None and user.pk in inside for user in users]


def plays_in(tournament: Tournament, user: User) -> bool:
    """Dropping out does not end it: an entry that has played keeps its rank and any prize."""
    return tournament.participants.filter(user=user).exists()


@contextmanager
def organising(tournament_id: int, user: User, now: datetime) -> Iterator[Tournament]:
    with changing(tournament_id, now) as tournament:
        if not runs(tournament, user):
            raise PermissionDenied
        if not (tournament.is_coming or tournament.is_under_way):
            raise Refused(_("This event is over."))
        yield tournament


@contextmanager
def ruling(tournament_id: int, user: User, reason: str, now: datetime) -> Iterator[Tournament]:
    with organising(tournament_id, user, now) as tournament:
        check_may_rule(tournament, user, reason)
        yield tournament


def check_may_rule(tournament: Tournament, user: User, reason: str) -> None:
    if plays_in(tournament, user):
        raise Refused(_("You have entered this event, so you cannot rule on it."))
    if not reason.strip():
        raise Refused(_("Give a reason. The players will read it."))
    if tournament.club_id:
        check_wording(reason)


def check_wording(text: str) -> None:
    """No admin chose a club's organisers, so what they write passes the word filter."""
    if word_filter().mask(text) != text:
        raise Refused(_("That holds a word that may offend. Put it another way."))
