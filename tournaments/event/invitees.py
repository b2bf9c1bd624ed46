"""Whom an event's invitations reach. An address stands for the member who has confirmed it, if any.

A club's event invites only the club's members, or founding a club would be a way to write to strangers.
Nothing that is worked out here may be shown to an organiser.
"""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from accounts.clubs.rights import memberships
from accounts.models import User
from accounts.social.friends import blocked_with
from tournaments.event.rights import named_organisers
from tournaments.models import Invitation, Tournament


def invitations_to(user_id: int) -> QuerySet[Invitation]:
    addresses = EmailAddress.objects.filter(user_id=user_id, verified=True).values("email")
    own_clubs = memberships().filter(user=user_id).values("club")
    return Invitation.objects.filter(
        Q(user_id=user_id) | Q(address__in=addresses),
        Q(tournament__club=None) | Q(tournament__club__in=own_clubs),
    )


def reached_by(invitations: QuerySet[Invitation], among: Iterable[User]) -> set[int]:
    return set(_invited(invitations).filter(pk__in=[user.pk for user in among]).values_list("pk", flat=True))


def to_write_to(tournament: Tournament, invitations: QuerySet[Invitation]) -> set[int]:
    """The invited members' ids, less any with a block between them and an organiser."""
    invited = _invited(invitations)
    if tournament.club_id:
        invited = invited.filter(club_memberships__club=tournament.club_id)
    readers = set(invited.values_list("pk", flat=True))
    for organiser_id in named_organisers(tournament).values_list("pk", flat=True):
        readers -= blocked_with(organiser_id)
    return readers


def _invited(invitations: QuerySet[Invitation]) -> QuerySet[User]:
    confirmed = EmailAddress.objects.filter(verified=True, email__in=invitations.values("address"))
    return User.objects.members().filter(
        Q(pk__in=invitations.values("user")) | Q(pk__in=confirmed.values("user"))
    )
